package dev.zipper.history;

import java.util.List;

/**
 * One row of the chain.
 *
 * @param until the day on which it no longer holds, or {@link #OPEN}
 * @param firstRow gives its tracked and ignored columns
 * @param lastRow gives its {@code overwrite} columns
 */
public record Version(long begin, long until, long firstRow, long lastRow) {
    public static final long OPEN = Long.MAX_VALUE;

    /** Whether any of a key's versions holds on a date. */
    public static boolean anyHolds(List<Version> versions, long date) {
        for (int i = versions.size() - 1; i >= 0; i--) {
            if (versions.get(i).begin <= date) {
                return date < versions.get(i).until;
            }
        }
        return false;
    }
}
