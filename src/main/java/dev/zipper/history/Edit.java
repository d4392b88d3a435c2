package dev.zipper.history;

/**
 * One accepted snapshot, or one retraction, as every key sees it.
 *
 * @param order the place of its manifest among all, from 1
 * @param nextFull the first later date that has an accepted full snapshot, or {@link #NONE}
 */
public record Edit(Kind kind, long date, long order, long nextFull) {
    public static final long NONE = Long.MAX_VALUE;

    /** What becomes of the date. */
    public enum Kind {
        FULL,
        DELTA,
        RETRACT,
        /** It and all dates before it. */
        IMPORT
    }
}
