package dev.zipper.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.zipper.protocol.Command;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.Summary;
import dev.zipper.snapshot.Coordinator;
import dev.zipper.snapshot.CoordinatorOutput;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the {@link Coordinator} on the control and reports topics. */
final class CoordinatorProcessor implements Processor<byte[], byte[], Address, byte[]> {
    static final String NAME = "coordinator";
    static final String STORE = "coordinator";

    private static final Logger LOG = LoggerFactory.getLogger(CoordinatorProcessor.class);
    private static final byte[] SUMMARY_KEY = "summary".getBytes(UTF_8);

    private final Wiring wiring;
    private @Nullable Running running;

    CoordinatorProcessor(Wiring wiring) {
        this.wiring = wiring;
    }

    @Override
    public void init(ProcessorContext<Address, byte[]> context) {
        running = new Running(context);
        running.wakeAt(0);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        requireNonNull(running).process(Objects.requireNonNullElse(record.value(), new byte[0]));
    }

    @Override
    public void close() {
        running = null;
        wiring.errands().accept(List.of());
    }

    private final class Running implements CoordinatorOutput {
        private final ProcessorContext<Address, byte[]> context;
        private final Outlets outlets;
        private final Coordinator coordinator;
        private @Nullable Cancellable alarm;
        private long alarmAt = Long.MAX_VALUE;
        private @Nullable String complaint;

        Running(ProcessorContext<Address, byte[]> context) {
            this.context = context;
            outlets = new Outlets(context, NAME);
            coordinator = new Coordinator(
                    wiring.table(),
                    wiring.partitions(),
                    wiring.hasWarehouse(),
                    StreamStore.of(context, STORE),
                    this,
                    context.currentSystemTimeMs());
        }

        void process(byte[] message) {
            RecordMetadata origin = context.recordMetadata().orElseThrow();
            if (origin.topic().equals(wiring.topics().control())) {
                coordinator.control(origin.offset(), message, context.currentSystemTimeMs());
                context.commit();
            } else {
                coordinator.report(origin.offset(), Json.read(message, Report.class), context.currentSystemTimeMs());
            }
            follow();
        }

        private void follow() {
            wiring.errands().accept(coordinator.errands());
            coordinator.nextTick().ifPresent(this::wakeAt);
        }

        /** A punctuator makes Streams commit, so it is set for when a timer is due. One that comes early does no harm. */
        void wakeAt(long time) {
            if (time >= alarmAt) {
                return;
            }
            cancelAlarm();
            alarmAt = time;
            alarm = context.schedule(
                    Duration.ofMillis(Math.max(1, time - context.currentSystemTimeMs())),
                    PunctuationType.WALL_CLOCK_TIME,
                    now -> {
                        cancelAlarm();
                        coordinator.tick(now);
                        follow();
                    });
        }

        private void cancelAlarm() {
            if (alarm != null) {
                alarm.cancel();
            }
            alarmAt = Long.MAX_VALUE;
        }

        @Override
        public void multicast(Command command) {
            byte[] bytes = Json.write(command);
            for (int partition = 0; partition < wiring.partitions(); partition++) {
                outlets.send(Outlets.INBOX, partition, null, bytes);
            }
            context.commit();
        }

        @Override
        public void ledger(LedgerEntry entry, boolean moved) {
            outlets.send(Outlets.LEDGER, 0, key(entry.id()), Json.write(entry));
            if (moved) {
                String reason =
                        entry.reason() == null ? "" : " (" + entry.reason().spelling() + ")";
                Run run = new Run(
                        entry.date(),
                        Objects.requireNonNullElse(entry.run(), "").replaceAll("\\p{Cntrl}", "?"));
                LOG.info("{} {}: {}{}", entry.table(), run, entry.state().spelling(), reason);
            }
        }

        @Override
        public void erase(long id) {
            outlets.send(Outlets.LEDGER, 0, key(id), null);
        }

        private static byte[] key(long id) {
            return Long.toString(id).getBytes(UTF_8);
        }

        @Override
        public void summary(Summary summary) {
            outlets.send(Outlets.SUMMARY, 0, SUMMARY_KEY, Json.write(summary));
            context.commit();
            if (summary.stopped() != null && !summary.stopped().equals(complaint)) {
                LOG.error("{}", summary.stopped());
            }
            complaint = summary.stopped();
        }

        @Override
        public void reject(long offset, byte[] message, String reason) {
            wiring.meters().rejects().increment();
            outlets.reject(
                    new ConsumerRecord<>(wiring.topics().control(), 0, offset, null, ByteBuffer.wrap(message)), reason);
        }
    }
}
