package dev.zipper.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * An application, a retraction or a repair that some partitions have not finished.
 *
 * @param snapshot null for the last two
 */
record Application(@Nullable Long snapshot, int awaited, long opened, long closed) {}
