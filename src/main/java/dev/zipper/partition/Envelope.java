package dev.zipper.partition;

import dev.zipper.protocol.Run;
import dev.zipper.row.Layout;
import org.jspecify.annotations.Nullable;

/**
 * What a record's headers and prefix say. Neighbouring records mostly share one.
 *
 * @param layout null if there is a fault
 * @param prefixLength the bytes before the Avro value
 * @param run null without a usable date header
 * @param fault why the record cannot be used, or null
 */
record Envelope(
        @Nullable Layout layout,
        int prefixLength,
        @Nullable Run run,
        String runName,
        @Nullable String fault) {}
