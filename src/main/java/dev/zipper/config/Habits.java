package dev.zipper.config;

import dev.zipper.row.DateOrder;
import java.nio.charset.Charset;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What settles the meaning of a source's text, where the text alone does not.
 *
 * @param encoding null for UTF-8, or what a byte-order mark says
 * @param decimalMark null for a point, in numbers that have no grouping
 * @param timeZone in which local times and instants become each other
 */
public record Habits(
        @Nullable Charset encoding,
        DateOrder dateOrder,
        @Nullable Character decimalMark,
        @Nullable ZoneId timeZone) {
    public static final Habits NONE = new Habits(null, DateOrder.UNKNOWN, null, null);
}
