package dev.zipper.partition;

import dev.zipper.protocol.Run;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * All that a record of the snapshot topic says without any state.
 *
 * @param value as it came
 * @param run null if it has no usable date
 * @param row null if there is a fault
 * @param fault why it cannot be used, or null
 */
record Arrival(
        @Nullable ByteBuffer value,
        @Nullable Run run,
        @Nullable HashedRow row,
        @Nullable String fault) {}
