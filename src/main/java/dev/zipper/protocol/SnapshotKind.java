package dev.zipper.protocol;

/** Whether a snapshot lists every key or only some. */
public enum SnapshotKind implements Spelt {
    FULL,
    DELTA
}
