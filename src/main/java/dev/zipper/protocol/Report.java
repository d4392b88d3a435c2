package dev.zipper.protocol;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the coordinator is told on the reports topic. A partition's reports commit with the work that they tell of. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Report.Seen.class),
    @JsonSubTypes.Type(Report.Lost.class),
    @JsonSubTypes.Type(Report.Counted.class),
    @JsonSubTypes.Type(Report.Applied.class),
    @JsonSubTypes.Type(Report.Wiped.class),
    @JsonSubTypes.Type(Report.Reached.class),
    @JsonSubTypes.Type(Report.Prepared.class),
    @JsonSubTypes.Type(Report.Loaded.class),
    @JsonSubTypes.Type(Report.Cleared.class),
    @JsonSubTypes.Type(Report.Stuck.class)
})
public sealed interface Report {
    /** A partition's report, which is void once the table has been reset since. */
    sealed interface OfEpoch extends Report {
        int epoch();
    }

    /**
     * Records that were read off the snapshot topic.
     *
     * @param undated the rejects among them whose date cannot be read
     */
    record Seen(
            int epoch,
            List<Records> runs,
            long undated,
            @Nullable String undatedSample) implements OfEpoch {}

    /** So many more records of a run, its rejects included. */
    record Records(Run run, long count) {}

    /**
     * Records of the snapshot topic that will never be read.
     *
     * @param before the offset at which reading goes on; null if the topic was deleted and made anew
     */
    record Lost(int epoch, int partition, @Nullable Long before) implements OfEpoch {}

    record Counted(int epoch, Tally tally) implements OfEpoch {}

    record Applied(int epoch, long change, long opened, long closed) implements OfEpoch {}

    record Wiped(int epoch) implements OfEpoch {}

    /**
     * The answer to {@link Errand.Barrier}.
     *
     * @param controlEnd every row written before a control message below this offset has been read
     * @param controlEndAfter the control topic's end once that was so
     * @param expiredBefore by partition, the start of the snapshot topic where it is past what was read
     */
    record Reached(long round, long controlEnd, long controlEndAfter, Map<Integer, Long> expiredBefore)
            implements Report {}

    /**
     * The answer to {@link Errand.Prepare}.
     *
     * @param refusal why the warehouse can never take these columns, or null
     */
    record Prepared(
            Errand.Prepare errand,
            SchemaIds schemaIds,
            @Nullable String refusal) implements Report {}

    /** The answer to {@link Errand.Load}. */
    record Loaded(long change) implements Report {}

    /** The answer to {@link Errand.Clear}. */
    record Cleared(int epoch) implements Report {}

    /**
     * An errand keeps failing.
     *
     * @param cause null once it no longer does
     */
    record Stuck(Errand.Lane lane, @Nullable String cause) implements Report {}
}
