package dev.zipper.row;

import dev.zipper.protocol.Dates;
import org.jspecify.annotations.Nullable;

/**
 * Between which days an imported row held, in days since 1970.
 *
 * @param until the day on which it no longer holds; any day after the import's own if it is open
 */
public record ImportedDays(long begin, long until) {
    /** Null for a row that has none. */
    public static @Nullable ImportedDays of(Row row) {
        return row.value(row.layout().importedBeginField) instanceof Long begin
                        && row.value(row.layout().importedUntilField) instanceof Long until
                        && begin >= Dates.FIRST.toEpochDay()
                        && begin < until
                ? new ImportedDays(begin, until)
                : null;
    }
}
