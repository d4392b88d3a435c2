package dev.zipper.protocol;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The dates that a snapshot may have: those of the years 1 to 9999, which every warehouse holds. */
public final class Dates {
    public static final LocalDate FIRST = LocalDate.of(1, 1, 1);
    public static final LocalDate LAST = LocalDate.of(9999, 12, 31);

    private Dates() {}

    /** The date that text such as {@code 2016-11-02} means, or null. */
    public static @Nullable LocalDate iso(String text) {
        try {
            LocalDate date = LocalDate.parse(text);
            return inRange(date) ? date : null;
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    public static boolean inRange(LocalDate date) {
        return !date.isBefore(FIRST) && !date.isAfter(LAST);
    }
}
