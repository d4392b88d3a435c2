package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.row.DateColumn;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import java.nio.ByteBuffer;
import java.time.LocalDate;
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
    private final DateColumn dateColumn = new DateColumn();
    private final Map<Run, Arrivals> arrivals = new LinkedHashMap<>();
    private @Nullable Arrivals last;
    private int newRuns;
    private Finding undated = Finding.NONE;

    /** A run's records in this batch. */
    private static final class Arrivals {
        final Marks.Draft draft;
        long count;

        Arrivals(Marks.Draft draft) {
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
        for (int i = 0; i < batch.envelopes.length; i++) {
            ConsumerRecord<ByteBuffer, ByteBuffer> record = batch.records.get(i);
            if (record.offset() >= firstUnread && (record.value() != null || rejectsTombstones())) {
                take(i, record.value(), batch.envelopes[i]);
            }
        }
        matcher.finish();
        if (!arrivals.isEmpty() || undated.count() > 0) {
            List<Report.Records> runs = arrivals.entrySet().stream()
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

    @SuppressWarnings("ByteBufferBackingArray") // The offset is added; a consumer's buffers are on the heap.
    private void take(int index, @Nullable ByteBuffer value, Envelope envelope) {
        Arrivals counted = null;
        try {
            Run run = envelope.run();
            counted = run == null ? null : count(run.date(), run.name());
            if (value == null) {
                throw new Malformed(
                        "it has no value, and may be a deletion. Send deletions as rows, with a 'deleted-column'");
            }
            Layout layout = envelope.layout();
            if (layout == null) {
                throw new Malformed(requireNonNull(envelope.fault()));
            }
            int start = value.arrayOffset() + value.position();
            Row row = matcher.next(layout, value.array(), start + envelope.prefixLength(), start + value.remaining());
            if (counted == null) {
                counted = count(dateColumn.of(row), envelope.runName());
            }
            matcher.match(counted.draft, index);
        } catch (Malformed e) {
            String description = reject(index, e.getMessage());
            if (counted == null) {
                undated = undated.plusOne(() -> description);
            } else {
                counted.draft.reject(description);
            }
        }
    }

    private Arrivals count(LocalDate date, String name) {
        Arrivals found = last;
        if (found == null
                || !found.draft.run().date().equals(date)
                || !found.draft.run().name().equals(name)) {
            found = arrivals.computeIfAbsent(new Run(date, name), this::admit);
            last = found;
        }
        found.count++;
        return found;
    }

    private Arrivals admit(Run run) {
        if (!state.runs.hasRoomFor(run, newRuns)) {
            throw new Malformed(
                    "%d snapshots are in flight, which is the limit. Seal or discard some, and give all rows of one try the same %s"
                            .formatted(OpenRuns.MAX_RUNS, Run.NAME_HEADER));
        }
        newRuns += state.runs.has(run) ? 0 : 1;
        return new Arrivals(matcher.draft(run));
    }

    private String reject(int index, String reason) {
        ConsumerRecord<ByteBuffer, ByteBuffer> record = batch.records.get(index);
        output.reject(record, reason);
        return "partition " + record.partition() + ", offset " + record.offset() + ": " + reason;
    }
}
