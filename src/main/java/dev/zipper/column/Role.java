package dev.zipper.column;

/** What a column means to the history. */
public enum Role {
    KEY,
    /** A change opens a version. */
    TRACKED,
    /** A change updates the version in place. */
    OVERWRITE,
    /** Shown in the chain and never compared. */
    IGNORED,
    /** The {@code deleted-column}. */
    DELETED,
    /** Kept to order rows, and not shown: a {@code latest-by} that is dropped or the date, or an imported row's days. */
    ORDER,
    /** Neither compared nor kept. The date column is one. */
    DROPPED;

    /** Whether the chain shows the column. */
    public boolean shown() {
        return this == KEY || this == TRACKED || this == OVERWRITE || this == IGNORED;
    }

    /** Whether a change of its value can change the chain. */
    public boolean compared() {
        return this == TRACKED || this == OVERWRITE || this == DELETED;
    }
}
