package dev.zipper.history;

/** What a snapshot says of a key. Under {@code missing: keep}, a deleted key closes and an absent one does not. */
public enum Presence {
    ABSENT,
    ROW,
    DELETED
}
