package dev.zipper.protocol;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message of the control topic. {@link ControlJson} gives its bytes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Control.Manifest.class),
    @JsonSubTypes.Type(Control.Approve.class),
    @JsonSubTypes.Type(Control.Discard.class),
    @JsonSubTypes.Type(Control.Retract.class),
    @JsonSubTypes.Type(Control.Repair.class),
    @JsonSubTypes.Type(Control.Reset.class)
})
public sealed interface Control {
    /**
     * Says that a snapshot has been sent.
     *
     * @param rows its distinct keys
     * @param records its messages
     * @param kind null for the table's
     */
    record Manifest(
            Run run,
            @Nullable Long rows,
            @Nullable Long records,
            @Nullable SnapshotKind kind) implements Control {
        public boolean counted() {
            return rows != null || records != null;
        }
    }

    /**
     * Waives the reason for which a snapshot is held.
     *
     * @param run null for the date's only held snapshot; empty for the one without a run
     * @param reason the reason that the operator saw, so that no other is waived; null for the present one
     * @param kind how to apply it; null for the manifest's
     */
    record Approve(
            LocalDate date,
            @Nullable String run,
            @Nullable HoldReason reason,
            @Nullable SnapshotKind kind) implements Control {}

    /**
     * Drops a snapshot that is not accepted.
     *
     * @param run null for the date's only such snapshot; empty for the one without a run
     */
    record Discard(LocalDate date, @Nullable String run) implements Control {}

    /** Takes an accepted date out of the history. */
    record Retract(LocalDate date) implements Control {}

    /**
     * Has chain rows written again as the history has them, or deleted if it has none. The history stays as it is.
     *
     * @param keys their keys in the chain topic, without the prefix and in Base64
     */
    record Repair(List<String> keys) implements Control {}

    /**
     * Starts the table over.
     *
     * @param offsets the end of each partition of the snapshot topic; rows before them are never read again
     */
    record Reset(List<Long> offsets) implements Control {}
}
