package dev.zipper.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings that settle ambiguous text. */
class HabitsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            comma | 12,5         | 12.5
            comma | -1.234.567,5 | -1234567.5
            comma | 1 234        | 1234.0
            comma | 1.000        | 1000.0
            point | 1,234.5      | 1234.5
            point | 1'234        | 1234.0
            point | 1.000        | 1.0
            """)
    void aDecimalMarkSettlesNumbers(String mark, String text, double value) {
        assertThat(sample("decimal-mark: " + mark, "'double'", text)
                        .rows()
                        .getFirst()
                        .value()
                        .get("v"))
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            comma | 12.5
            comma | 0.500
            comma | 1.23.456
            point | 12,5
            point | 1,234,5
            none  | 12,5
            none  | 1,234
            """)
    void aNumberThatDoesNotKeepToItIsRefused(String mark, String text) {
        assertThat(sample("decimal-mark: " + mark, "'double'", text).refusal())
                .contains("line 2, column 'v'", "'decimal-mark'");
    }

    @ParameterizedTest
    @CsvSource({
        "day-first, 03/04/2020 12:05 AM, 2020-04-03T00:05",
        "month-first, 03/04/2020 12:05 pm, 2020-03-04T12:05",
        "month-first, 3-4-2020 1:05:09PM, 2020-03-04T13:05:09"
    })
    void aDateOrderSettlesDates(String order, String text, LocalDateTime time) {
        String type = "{'type': 'long', 'logicalType': 'local-timestamp-millis'}";

        assertThat(sample("date-order: " + order, type, text)
                        .rows()
                        .getFirst()
                        .value()
                        .get("v"))
                .isEqualTo(time.toInstant(ZoneOffset.UTC).toEpochMilli());
        assertThat(sample("kind: full", type, text).refusal()).contains("'date-order'");
    }

    private Sample sample(String setting, String type, String text) {
        return Sample.of(
                dir.resolve("t-2016-11-02.csv"),
                "id;v\n1;" + text + "\n",
                Sample.table(
                        dir,
                        "key: id, " + setting,
                        "{'name': 'id', 'type': 'long'}",
                        "{'name': 'v', 'type': " + type + "}"));
    }
}
