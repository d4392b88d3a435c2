package dev.zipper.snapshot;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.protocol.Summary;
import dev.zipper.store.Shelf;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The coordinator's counters, and what it is in the middle of. Its fields are stored as JSON after every event. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Head {
    int epoch = Shelf.FIRST_EPOCH;

    /** Kafka forgets the offsets of a group that has been away for a week, so they are kept here as well. */
    long nextControlOffset;

    long nextReportOffset;
    long lastSnapshotId;
    long lastOrder;

    /** The last barrier that was asked for, and the last that was passed. */
    long roundAsked;

    long roundPassed;

    /** Every row written before a control message below this offset has been read. */
    long controlReached;

    @Nullable
    Step step;

    /** How many applications have begun, have reached the chain topic, and have reached the warehouse. */
    long changes;

    long applied;
    long loaded;

    /** The change that the sink is being watched for; no more than {@code loaded} when it is not. */
    long loading;

    NavigableMap<Long, Application> applications = new TreeMap<>();
    SchemaIds schemaIds = SchemaIds.NONE;
    Positions approvedLosses = Positions.NONE;

    /** What has gone astray since the last barrier that a manifest asked for. */
    Doubt pendingDoubt = Doubt.NONE;

    /** What had by then. It falls on each snapshot whose manifest is below {@code doubtUntil}. */
    Doubt doubt = Doubt.NONE;

    long doubtUntil;

    /** By partition, the offset before which losses are already accounted for. */
    NavigableMap<Integer, Long> lostBefore = new TreeMap<>();

    NavigableMap<Errand.Lane, String> troubles = new TreeMap<>();
    List<Summary.Refusal> refusals = new ArrayList<>();
}
