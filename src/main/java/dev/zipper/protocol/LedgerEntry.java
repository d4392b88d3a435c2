package dev.zipper.protocol;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as the ledger topic shows it, under the key {@code id} in decimal. {@link Json} gives its bytes.
 *
 * @param id counts the table's snapshots as they appear
 * @param run null for rows without a run
 * @param kind null until it has a manifest
 * @param detail for a held snapshot: what was expected, what was found and what to do
 * @param rows its distinct keys; until it is counted, its records so far
 * @param opened the versions that it opens; for a held snapshot, those it would
 * @param closed the versions that it ends or removes; for a held snapshot, those it would
 * @param manifestOffset the control offset of its latest manifest, a repeated one included; null while it has none. A
 *     snapshot sealed by {@code seal-after} has the offset of the last control message before, or -1.
 * @param decisionOffset the control offset of the latest decision that was carried out on it
 * @param began when its first row or manifest was read
 */
public record LedgerEntry(
        String table,
        long id,
        LocalDate date,
        @Nullable String run,
        @Nullable SnapshotKind kind,
        SnapshotState state,
        @Nullable HoldReason reason,
        @Nullable String detail,
        long rows,
        long opened,
        long closed,
        @Nullable Long manifestOffset,
        @Nullable Long decisionOffset,
        Instant began,
        Instant updated) {
    /** The state, with the reason of a hold. */
    public String label() {
        return state == SnapshotState.HELD && reason != null ? "held (" + reason.spelling() + ")" : state.spelling();
    }
}
