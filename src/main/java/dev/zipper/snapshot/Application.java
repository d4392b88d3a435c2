package dev.zipper.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * An application or a retraction that some partitions have not finished.
 *
 * @param snapshot null for a retraction
 */
record Application(@Nullable Long snapshot, int awaited, long opened, long closed) {}
