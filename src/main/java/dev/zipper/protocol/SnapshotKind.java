package dev.zipper.protocol;

/** What a snapshot lists. */
public enum SnapshotKind implements Spelt {
    /** Every key. */
    FULL,
    /** Only some keys. */
    DELTA,
    /** Every version up to its date, each as a row that says between which days it held. */
    IMPORT
}
