package dev.zipper.stream;

import org.jspecify.annotations.Nullable;

/** A record's key, and the partition that it goes to. */
record Address(int partition, byte @Nullable [] key) {}
