package dev.zipper.protocol;

/** Why a snapshot is held. Of several reasons, the first in this order is shown. */
public enum HoldReason implements Spelt {
    FUTURE,
    SCHEMA,
    SHORT,
    SURPLUS,
    REJECTS,
    CONFLICT,
    REPLACES,
    MASS_DELETE,
    COLUMN_LOST
}
