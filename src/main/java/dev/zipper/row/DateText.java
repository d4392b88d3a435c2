package dev.zipper.row;

import dev.zipper.problem.Problem;
import dev.zipper.protocol.Dates;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A snapshot's date as a date column spells it. {@link MomentScanner} lists the spellings. */
public final class DateText {
    private static final int MAX_SHOWN = 60;
    private static final Pattern NO_LEADING_YEAR = Pattern.compile("\\d{1,2}([-/.])\\d{1,2}\\1(\\d{2,4})(\\D.*)?");
    private static final Pattern SERIAL = Pattern.compile("\\d{5}(\\.\\d+)?");

    private DateText() {}

    /**
     * The date that the text means. A time without an offset is passed over.
     *
     * @param zone in which a time with an offset becomes a date
     * @throws Problem if the text is no date, or could mean more than one
     */
    public static LocalDate parse(String text, DateOrder order, @Nullable ZoneId zone) {
        char[] chars = text.strip().toCharArray();
        MomentScanner moment = new MomentScanner(order);
        if (!moment.readMoment(chars, 0, chars.length)) {
            throw refusal(text, hint(text, order));
        }
        if (!moment.hasOffset()) {
            return LocalDate.ofEpochDay(moment.epochDay());
        }
        if (zone == null) {
            throw refusal(text, "That is an instant, whose date depends on the zone. Set 'date-zone'.");
        }
        LocalDate date =
                LocalDate.ofInstant(Instant.ofEpochSecond(moment.localSecond() - moment.offsetSeconds()), zone);
        if (!Dates.inRange(date)) {
            throw refusal(text, "Use a year from 1 to 9999.");
        }
        return date;
    }

    /** Why text that {@link MomentScanner} refuses is no date, and what to do. */
    public static String hint(String text, DateOrder order) {
        Matcher yearLast = NO_LEADING_YEAR.matcher(text.strip());
        if (yearLast.matches() && yearLast.group(2).length() < 4) {
            return "With so short a year, its century and order are ambiguous. Write dates with a four-digit year.";
        }
        if (yearLast.matches()) {
            return order == DateOrder.UNKNOWN
                    ? "The order of day and month is ambiguous in that form. Set the table's 'date-order' to day-first or month-first."
                    : "That is no day in the calendar, in the order that 'date-order' gives.";
        }
        if (SERIAL.matcher(text.strip()).matches()) {
            return "That looks like a spreadsheet's day number. Format the column as yyyy-mm-dd and save it again.";
        }
        return "Write a day that the calendar has, with a four-digit year, and any time as 13:30 or 1:30 PM.";
    }

    private static Problem refusal(String text, String hint) {
        return Problem.badInput("Expected a date such as 2016-11-02, and found '%s'. %s"
                .formatted(StringUtils.abbreviate(text, MAX_SHOWN), hint));
    }
}
