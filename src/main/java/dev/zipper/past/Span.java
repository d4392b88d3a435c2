package dev.zipper.past;

import dev.zipper.row.Row;
import dev.zipper.row.RowComparer;
import java.time.LocalDate;
import java.util.Comparator;

/**
 * A row of a history table, with its days since 1970.
 *
 * @param end as the source has it; {@link #OPEN} for NULL
 */
record Span(long begin, long end, Row row) {
    static final long OPEN = Long.MAX_VALUE - 1;

    /** The later of two begins later, or else ends later. */
    static final Comparator<Span> ORDER = Comparator.comparingLong(Span::begin)
            .thenComparingLong(Span::end)
            .thenComparing(Span::row, RowComparer::byLatest);

    @Override
    public String toString() {
        return LocalDate.ofEpochDay(begin) + " to " + (end == OPEN ? "open" : LocalDate.ofEpochDay(end));
    }
}
