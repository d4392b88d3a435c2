package dev.zipper.protocol;

import java.time.LocalDate;

/**
 * One try at a date: the rows that carry this date and this {@code zipper.run} header.
 *
 * @param name empty for rows without the header
 */
public record Run(LocalDate date, String name) {
    public static final String DATE_HEADER = "zipper.date";
    public static final String NAME_HEADER = "zipper.run";
    public static final int MAX_NAME_LENGTH = 200;

    /** Begins the name of every run of {@code zipper load}, which always sends a manifest unless it is cut short. */
    public static final String LOAD_PREFIX = "load-";

    @Override
    public String toString() {
        return name.isEmpty() ? date.toString() : date + " (run " + name + ")";
    }
}
