package dev.zipper.row;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Run;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the {@code date-column}, and does next to nothing for a row whose date has the bytes of the one before. */
public final class DateColumn {
    private final ByteWriter lastBytes = new ByteWriter();
    private @Nullable Layout lastLayout;
    private LocalDate lastDate = LocalDate.EPOCH;

    /**
     * The date of a row that has no date header.
     *
     * @throws Malformed if it has none here either
     */
    public LocalDate of(Row row) {
        int field = row.layout().dateField;
        if (field < 0) {
            throw new Malformed(
                    "it has no date: neither a " + Run.DATE_HEADER + " header nor the table's 'date-column'");
        }
        int to = row.offset(field + 1);
        int from = row.offset(field);
        if (row.layout() != lastLayout
                || !Arrays.equals(row.array(), from, to, lastBytes.array(), 0, lastBytes.size())) {
            Object value = row.value(field);
            try {
                lastDate = date(value, row.layout().dateZone());
            } catch (Malformed e) {
                throw row.inColumn(field, e);
            }
            lastLayout = row.layout();
            lastBytes.clear().append(row.array(), from, to);
        }
        return lastDate;
    }

    private static LocalDate date(@Nullable Object value, @Nullable ZoneId zone) {
        if (value == null) {
            throw new Malformed("the date is NULL");
        }
        if (value instanceof LocalDate date) {
            return date;
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate();
        }
        try {
            return DateText.parse(KeyText.part(value), DateOrder.UNKNOWN, zone);
        } catch (Problem e) {
            throw new Malformed("the date cannot be read. " + e.getMessage());
        }
    }
}
