package dev.zipper.bench;

import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Follows one date through a table's ledger, from now on. A state is reached when its committed entry is read. */
final class LedgerWatch implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(15);

    private final ZipperStack stack;
    private final Topics topics;
    private final LocalDate date;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<SnapshotState, LedgerEntry> entries = new EnumMap<>(SnapshotState.class);
    private @Nullable Summary summary;

    LedgerWatch(ZipperStack stack, Topics topics, LocalDate date) {
        this.stack = stack;
        this.topics = topics;
        this.date = date;
        consumer = new Clients(stack.settings()).consumer(Map.of());
        List<TopicPartition> partitions =
                List.of(new TopicPartition(topics.ledger(), 0), new TopicPartition(topics.summary(), 0));
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    LedgerEntry await(SnapshotState state) {
        until(() -> entries.containsKey(state));
        return entries.get(state);
    }

    /** Waits until the warehouse shows what the control message at an offset has done. */
    void awaitLoaded(long offset) {
        until(() -> summary != null && summary.handled() > offset && summary.loaded() == summary.changes());
    }

    /** When the ledger says that each state was reached. */
    String split(Instant start) {
        StringBuilder text = new StringBuilder();
        entries.forEach((state, entry) -> {
            if (state != SnapshotState.RECEIVING) {
                text.append(String.format(
                        Locale.ROOT,
                        "%s %s at %.2f",
                        text.isEmpty() ? ";" : ",",
                        state == SnapshotState.APPLYING
                                ? "verdict"
                                : state.name().toLowerCase(Locale.ROOT),
                        Duration.between(start, entry.updated()).toMillis() / 1000.0));
            }
        });
        return text.toString();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private void until(BooleanSupplier done) {
        Instant check = Instant.now().plus(CHECK_INTERVAL);
        while (!done.getAsBoolean()) {
            consumer.poll(Duration.ofMillis(500)).forEach(this::read);
            if (Instant.now().isAfter(check) || !stack.serve().process().isAlive()) {
                stack.requireAlive();
                check = Instant.now().plus(CHECK_INTERVAL);
            }
        }
    }

    private void read(ConsumerRecord<byte[], byte[]> record) {
        if (record.topic().equals(topics.summary())) {
            summary = Json.read(record.value(), Summary.class);
            return;
        }
        LedgerEntry entry = Json.read(record.value(), LedgerEntry.class);
        if (entry.date().equals(date)) {
            entries.putIfAbsent(entry.state(), entry);
            if (entry.state() == SnapshotState.HELD) {
                throw Problem.failed("Zipper holds %s: %s".formatted(date, entry.detail()));
            }
        }
    }
}
