package dev.zipper.stream;

import static java.util.Objects.requireNonNull;

import dev.zipper.partition.Batch;
import dev.zipper.partition.Partition;
import dev.zipper.partition.PartitionOutput;
import dev.zipper.partition.Placement;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Report;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Partition} on one partition of the snapshot topic and of the inbox. */
final class PartitionProcessor implements Processor<byte[], Object, Address, byte[]> {
    static final String NAME = "partition";
    static final String KEY_STORE = "keys";
    static final String ROW_STORE = "rows";

    /** No commit can happen during a slice of work, and the thread's other tasks wait for it. */
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final Duration AT_ONCE = Duration.ofMillis(1);
    private static final Duration SOON = Duration.ofMillis(100);
    private static final long PLAIN_LOOKUP_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Wiring wiring;
    private @Nullable Running running;

    PartitionProcessor(Wiring wiring) {
        this.wiring = wiring;
    }

    /** Also called after a transaction was aborted, when all that was in memory is void. */
    @Override
    public void init(ProcessorContext<Address, byte[]> context) {
        running = new Running(context);
        running.adjust();
    }

    @Override
    public void process(Record<byte[], Object> record) {
        requireNonNull(running).process(record);
    }

    @Override
    public void close() {
        if (running != null) {
            running.setBusy(false);
            running.pace.withheld.remove(running.snapshots);
            running = null;
        }
    }

    private final class Running implements PartitionOutput {
        final Pace pace = Pace.ofThisThread();
        final TopicPartition snapshots;

        private final ProcessorContext<Address, byte[]> context;
        private final Outlets outlets;
        private final Partition partition;

        /** A punctuator makes Streams commit, so there is one only while there is work. */
        private @Nullable Cancellable punctuator;

        private @Nullable Cancellable committer;

        Running(ProcessorContext<Address, byte[]> context) {
            this.context = context;
            outlets = new Outlets(context, NAME);
            snapshots = new TopicPartition(
                    wiring.topics().snapshots(), context.taskId().partition());
            Placement placement = new Placement(snapshots.partition(), wiring.partitions());
            partition = new Partition(
                    wiring.table(),
                    placement,
                    StreamStore.of(context, KEY_STORE),
                    StreamStore.of(context, ROW_STORE),
                    this);
        }

        void process(Record<byte[], Object> record) {
            RecordMetadata origin = context.recordMetadata().orElseThrow();
            if (record.value() instanceof Batch batch) {
                partition.receive(batch);
                wiring.meters().rowsRead().increment(batch.size());
                // A barrier may be waiting for the last rows.
                if (!pace.behind.contains(snapshots)) {
                    commitAfter(SOON);
                }
            } else if (origin.topic().equals(snapshots.topic())) {
                partition.receive(batchOfOne(record, origin.offset()));
            } else {
                partition.deliver(origin.offset(), (byte[]) record.value());
                if (punctuator == null) {
                    work();
                    // The sink can begin with the first slice.
                    if (partition.busy()) {
                        commitAfter(AT_ONCE);
                    }
                }
            }
        }

        /** For a driver that has no {@link FoldingConsumer}. */
        private Batch batchOfOne(Record<byte[], Object> record, long offset) {
            ConsumerRecord<ByteBuffer, ByteBuffer> plain = new ConsumerRecord<>(
                    snapshots.topic(),
                    snapshots.partition(),
                    offset,
                    Utils.wrapNullable(record.key()),
                    Utils.wrapNullable((byte[]) record.value()));
            record.headers().forEach(plain.headers()::add);
            return new Batch(
                    List.of(plain),
                    offset + 1,
                    null,
                    ref -> wiring.layouts().layout(ref, System.nanoTime() + PLAIN_LOOKUP_NANOS));
        }

        private void work() {
            if (partition.busy()) {
                long deadline = System.nanoTime() + SLICE_NANOS;
                partition.work(() -> System.nanoTime() - deadline < 0);
            }
            adjust();
        }

        private void commitAfter(Duration delay) {
            if (committer == null) {
                committer = context.schedule(delay, PunctuationType.WALL_CLOCK_TIME, now -> commit());
            }
        }

        private void commit() {
            if (committer != null) {
                committer.cancel();
                committer = null;
            }
            context.commit();
        }

        void adjust() {
            setBusy(partition.busy());
            if (partition.stopped()) {
                pace.withheld.add(snapshots);
            } else {
                pace.withheld.remove(snapshots);
            }
        }

        void setBusy(boolean busy) {
            if (busy && punctuator == null) {
                punctuator = context.schedule(AT_ONCE, PunctuationType.WALL_CLOCK_TIME, now -> work());
                pace.busy++;
            } else if (!busy && punctuator != null) {
                punctuator.cancel();
                punctuator = null;
                pace.busy--;
            }
        }

        @Override
        public void chain(byte[] key, byte @Nullable [] value) {
            outlets.send(Outlets.CHAIN, snapshots.partition(), key, value);
        }

        @Override
        public void forward(int owner, byte[] pack) {
            outlets.send(Outlets.INBOX, owner, null, pack);
        }

        @Override
        public void report(Report report) {
            outlets.send(Outlets.REPORTS, 0, null, Json.write(report));
            if (report instanceof Report.Applied applied) {
                wiring.meters().opened().increment((double) applied.opened());
                wiring.meters().closed().increment((double) applied.closed());
                // The next count may follow at once, and share the transaction.
                commitAfter(Duration.ofMillis(10));
            } else if (!(report instanceof Report.Seen)) {
                commit();
            }
        }

        @Override
        public void reject(ConsumerRecord<ByteBuffer, ByteBuffer> record, String reason) {
            wiring.meters().rejects().increment();
            outlets.reject(record, reason);
        }
    }
}
