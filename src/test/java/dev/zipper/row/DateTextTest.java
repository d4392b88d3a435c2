package dev.zipper.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.problem.Problem;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2016-11-02",
                " 2016/11/2 ",
                "2016.11.02",
                "20161102",
                "2016年11月2日",
                "2 Nov 2016",
                "02-NOV-2016",
                "November 2, 2016",
                "2016-11-02 00:00:00",
                "2016/11/2 9:30",
                "2016-11-02T23:59:59.999999999"
            })
    void readsEverySpellingThatHasOneMeaning(String text) {
        assertThat(DateText.parse(text, DateOrder.UNKNOWN, null)).isEqualTo("2016-11-02");
        assertThat(DateText.parse(text, DateOrder.UNKNOWN, ZoneId.of("Asia/Shanghai")))
                .isEqualTo("2016-11-02");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2016-11-01T16:00:00Z", "2016-11-01 16:00 UTC", "2016-11-01 08:00:00-08", "2016-11-02T21:29+0530"
            })
    void anInstantBecomesADateInTheZoneAndNeedsOne(String text) {
        assertThat(DateText.parse(text, DateOrder.UNKNOWN, ZoneId.of("Asia/Shanghai")))
                .isEqualTo("2016-11-02");
        assertThatThrownBy(() -> DateText.parse(text, DateOrder.UNKNOWN, null)).hasMessageContaining("'date-zone'");
    }

    @ParameterizedTest
    @CsvSource({
        "03/04/2020, 'date-order'",
        "31.01.2024 10:00, ambiguous",
        "16-11-02, ambiguous",
        "42676, spreadsheet",
        "2015-02-29, calendar",
        "2016-11/02, calendar",
        "0000-01-01, calendar",
        "201611021, calendar",
        "2016-11-021, calendar",
        "02-NOV-16, four-digit",
        "2016-11-02 24:00, 13:30",
        "2016-11-02 13:00 PM, 13:30",
        "2016-11-02 01:00:00., 13:30",
        "'', calendar"
    })
    void refusesTheRestWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> DateText.parse(text, DateOrder.UNKNOWN, ZoneId.of("UTC")))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("'" + text + "'", cause);
    }

    @Test
    void refusesAnInstantThatLeavesTheCalendarInItsZone() {
        assertThatThrownBy(() -> DateText.parse("9999-12-31T23:00:00Z", DateOrder.UNKNOWN, ZoneId.of("Asia/Shanghai")))
                .hasMessageContaining("1 to 9999");
    }

    @ParameterizedTest
    @CsvSource({
        "02/11/2016, DAY_FIRST",
        "2.11.2016 9:30, DAY_FIRST",
        "11/2/2016 11:30 PM, MONTH_FIRST",
        "2016-11-02, DAY_FIRST"
    })
    void theOrderSettlesADateWhoseYearComesLast(String text, DateOrder order) {
        assertThat(DateText.parse(text, order, null)).isEqualTo("2016-11-02");
        assertThatThrownBy(() -> DateText.parse("13/13/2016", order, null)).hasMessageContaining("'date-order'");
        assertThatThrownBy(() -> DateText.parse("02/11/16", order, null)).hasMessageContaining("four-digit");
    }
}
