package dev.zipper.history;

/**
 * What a key was from a date on, until its next point.
 *
 * @param date days since 1970
 * @param row the stored row; {@link #NO_ROW} when the key is absent, or an imported version ends
 * @param order for a delta's point, the place of its manifest among all; 0 for a full snapshot's
 * @param continues whether its tracked values are those of the nearest earlier point that is a row, which lets the
 *     chain be projected without reading rows
 */
public record Point(long date, Presence presence, long row, long order, boolean continues) {
    public static final long NO_ROW = -1;
}
