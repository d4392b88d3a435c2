package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the coordinator knows of one snapshot. Its fields are stored as JSON. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Snapshot {
    final long id;
    final Run run;
    SnapshotState state = SnapshotState.RECEIVING;

    @Nullable
    HoldReason reason;

    @Nullable
    String detail;

    Control.@Nullable Manifest manifest;

    /** The place of its manifest among all: of two snapshots of a date, the greater is the second. */
    long order;

    @Nullable
    SnapshotKind kind;

    Set<HoldReason> waived = new TreeSet<>();

    @Nullable
    Long manifestOffset;

    @Nullable
    Long decisionOffset;

    /** The records that partitions have read. */
    long seen;

    /** Those that the last count froze. The others belong to the run's next snapshot, unless it is counted again. */
    long counted;

    /** Its distinct keys and rejects at the last count. */
    long rows;

    long opened;
    long closed;

    /** Its application's number. */
    long change;

    Doubt doubt = Doubt.NONE;

    /** The catalog positions of the tracked and {@code overwrite} columns that all of its schemas have. */
    Positions inAll = Positions.NONE;

    /** Those that any has. */
    Positions inAny = Positions.NONE;

    /** When a row or a control message last came for it, in milliseconds since 1970. */
    long activeAt;

    long shownAt;

    long beganAt;

    /**
     * The place of its latest rows, or of its acceptance, among all. Partitions are read in any order, so a retry may be
     * heard of before the try that crashed; but it follows that try within each partition, and so is heard of last.
     */
    long heard;

    @JsonCreator
    Snapshot(@JsonProperty("id") long id, @JsonProperty("run") Run run) {
        this.id = id;
        this.run = run;
    }

    LocalDate date() {
        return run.date();
    }

    boolean full() {
        return kind == SnapshotKind.FULL;
    }

    /** The manifest of a snapshot that is being judged. */
    Control.Manifest sealedBy() {
        return requireNonNull(manifest);
    }

    LedgerEntry entry(String table) {
        return new LedgerEntry(
                table,
                id,
                run.date(),
                run.name().isEmpty() ? null : run.name(),
                kind,
                state,
                reason,
                detail,
                manifest == null ? seen : rows,
                opened,
                closed,
                manifestOffset,
                decisionOffset,
                Instant.ofEpochMilli(beganAt),
                Instant.ofEpochMilli(shownAt));
    }
}
