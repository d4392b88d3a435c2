package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Takes one batch of the snapshot topic: gives each record its run, has it matched or rejected, and reports the counts. */
final class Intake {
    private final State state;
    private final Batch batch;
    private final PartitionOutput output;
    private final Matcher matcher;

    private final Map<Run, RunCount> counts = new LinkedHashMap<>();
    private @Nullable RunCount last;
    private int newRuns;
    private Finding undated = Finding.NONE;

    /** A run's records in this batch. */
    private static final class RunCount {
        final Marks.Draft draft;
        long count;

        RunCount(Marks.Draft draft) {
            this.draft = draft;
        }
    }

    Intake(State state, Batch batch, Placement placement, PartitionOutput output) {
        this.state = state;
        this.batch = batch;
        this.output = output;
        matcher = new Matcher(state, placement, output, this::reject);
    }

    void run() {
        long firstUnread = state.progress.nextSnapshotOffset;
        for (int i = 0; i < batch.arrivals.length; i++) {
            Arrival arrival = batch.arrivals[i];
            if (batch.records.get(i).offset() >= firstUnread && (arrival.value() != null || rejectsTombstones())) {
                take(i, arrival);
            }
        }
        matcher.finish();
        if (!counts.isEmpty() || undated.count() > 0) {
            List<Report.Records> runs = counts.entrySet().stream()
                    .map(entry -> new Report.Records(entry.getKey(), entry.getValue().count))
                    .toList();
            output.report(new Report.Seen(
                    state.progress.epoch,
                    runs,
                    undated.count(),
                    undated.samples().stream().findFirst().orElse(null)));
        }
    }

    private boolean rejectsTombstones() {
        return state.table.rules().kind() == SnapshotKind.DELTA
                && state.table.roles().deletedColumn() == null;
    }

    private void take(int index, Arrival arrival) {
        RunCount counted = null;
        try {
            counted = arrival.run() == null ? null : count(arrival.run());
            if (counted == null || arrival.row() == null) {
                throw new Malformed(requireNonNull(arrival.fault()));
            }
            matcher.match(counted.draft, arrival.row(), index);
        } catch (Malformed e) {
            String description = reject(index, e.getMessage());
            if (counted == null) {
                undated = undated.plusOne(() -> description);
            } else {
                counted.draft.reject(description);
            }
        }
    }

    private RunCount count(Run run) {
        RunCount found = last;
        if (found == null || !found.draft.run().equals(run)) {
            found = counts.computeIfAbsent(run, this::admit);
            last = found;
        }
        found.count++;
        return found;
    }

    private RunCount admit(Run run) {
        if (!state.runs.hasRoomFor(run, newRuns)) {
            throw new Malformed(
                    "%d snapshots are in flight, which is the limit. Seal or discard some, and give all rows of one try the same %s"
                            .formatted(OpenRuns.MAX_RUNS, Run.NAME_HEADER));
        }
        newRuns += state.runs.has(run) ? 0 : 1;
        return new RunCount(matcher.draft(run));
    }

    private String reject(int index, String reason) {
        ConsumerRecord<ByteBuffer, ByteBuffer> record = batch.original(index);
        output.reject(record, reason);
        return "partition " + record.partition() + ", offset " + record.offset() + ": " + reason;
    }
}
