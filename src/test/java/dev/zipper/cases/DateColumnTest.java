package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateColumnTest {
    @ParameterizedTest
    @CsvSource({
        "date, none, 2021-01-01, 2021-01-02",
        "string, none, 2021-01-01, 20210102",
        "string, none, 2021/1/1, 2021-01-02 23:59:59",
        "int, none, 20210101, 20210102",
        "long, none, 20210101, 20210102",
        "local-timestamp-millis, none, 2021-01-01T23:59:59, 2021-01-02T00:00:00",
        "local-timestamp-millis, Asia/Shanghai, 2021-01-01T23:59:59, 2021-01-02T00:00:00",
        "date, America/Los_Angeles, 2021-01-01, 2021-01-02",
        "timestamp-millis, UTC, 2021-01-01T23:59:59.999Z, 2021-01-02T00:00:00Z",
        "timestamp-millis, Asia/Shanghai, 2021-01-01T15:59:59.999Z, 2021-01-01T16:00:00Z",
        "timestamp-micros, America/Los_Angeles, 2021-01-02T07:59:59.999999Z, 2021-01-02T08:00:00Z",
        "string, Asia/Shanghai, 2021-01-01T10:59:59-05:00, 2021-01-01T16:00:00Z"
    })
    void itGivesTheDateAndIsNotStored(String type, String zone, String first, String second) {
        play(
                "date-column: day, date-zone: " + zone,
                story -> story.columns("v, -day:" + type)
                        .send("D1{a=(x,%1$s),b=(u,%1$s)}<no date, no k> D2{a=(y,%2$s),b=(u,%2$s)}<no date, no k>"
                                .formatted(first, second))
                        .gives("a: x [D1,D2), y [D2,∞); b: u [D1,∞)"));
    }

    @Test
    void theHeaderComesFirst() {
        play(
                "date-column: day",
                story -> story.columns("v, -day")
                        .send("D1{a=(x,2021-01-05),b=(u,nonsense)}")
                        .ledger("D1 loaded")
                        .gives("a: x [D1,∞); b: u [D1,∞)"));
    }

    @ParameterizedTest
    @CsvSource({
        "timestamp-millis, 2021-01-01T12:00:00Z, date-zone",
        "string, 01/02/2021, ambiguous",
        "string, 2021-02-30, 2021-02-30",
        "date, NULL, NULL"
    })
    void aRowWithoutAReadableDateIsARejectAndNoGuess(String type, String value, String said) {
        play("date-column: day", (story, rig) -> {
            story.columns("v, -day:" + type)
                    .send("D1{a=(x,%s)}<no date, no k, no count>".formatted(value))
                    .ledger("D1 held rejects")
                    .shows("");
            assertThat(rig.rejects()).singleElement().asString().contains("day", said);
        });
    }

    @Test
    void anInstantThatChangesWithinItsDateCanBeLatestBy() {
        play(
                "date-column: at, date-zone: UTC, latest-by: at",
                story -> story.columns("v, -at:timestamp-millis")
                        .send("D1{a=(y,2021-01-01T11:00:00Z),a=(x,2021-01-01T10:00:00Z)}<no date, no k>")
                        .gives("a: y [D1,∞)"));
    }
}
