package dev.zipper.snapshot;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.Tally;
import org.jspecify.annotations.Nullable;

/** What the coordinator is waiting for before it can take the next job. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Step.Counting.class),
    @JsonSubTypes.Type(Step.Preparing.class),
    @JsonSubTypes.Type(Step.Resetting.class)
})
sealed interface Step {
    /**
     * Partitions are counting a run.
     *
     * @param discarding why it will be discarded, or null if it will be judged
     */
    record Counting(Run run, @Nullable String discarding, int awaited, Tally tally) implements Step {}

    /** The run has passed its checks, and the warehouse is being fitted to its columns. */
    record Preparing(Run run, Errand.Prepare errand) implements Step {}

    /** Partitions are wiping their state; when none is awaited, the chain and the target are being emptied. */
    record Resetting(long offset, int awaited, boolean emptyTarget) implements Step {}
}
