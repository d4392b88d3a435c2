package dev.zipper.protocol;

/** Where a snapshot is in its life. */
public enum SnapshotState implements Spelt {
    RECEIVING,
    HELD,
    APPLYING,
    APPLIED,
    LOADED,
    REPLACED,
    DISCARDED,
    RETRACTED;

    /** Whether it still takes rows. */
    public boolean open() {
        return this == RECEIVING || this == HELD;
    }

    /** Whether it is part of the history. */
    public boolean accepted() {
        return this == APPLYING || this == APPLIED || this == LOADED;
    }

    public boolean ended() {
        return !open() && !accepted();
    }
}
