package dev.zipper.history;

/** How two rows of one key compare. */
public enum Likeness {
    /** They agree in the tracked and the {@code overwrite} columns. */
    SAME,
    /** They agree in the tracked columns only. */
    OVERWRITTEN,
    DIFFERENT
}
