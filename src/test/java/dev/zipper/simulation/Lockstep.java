package dev.zipper.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.zipper.bytes.Malformed;
import dev.zipper.partition.Batch;
import dev.zipper.partition.Partition;
import dev.zipper.partition.PartitionOutput;
import dev.zipper.partition.Placement;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Table;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.UnusableSchema;
import dev.zipper.row.Layout;
import dev.zipper.snapshot.Coordinator;
import dev.zipper.snapshot.CoordinatorOutput;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A table that moves one step at a time, with nothing left to chance. All that lasts is in named stores, the unread
 * records of its topics too, so that it can be written out and opened again between any two steps.
 */
public final class Lockstep {
    private static final long NOW = Instant.parse("2024-06-01T12:00:00Z").toEpochMilli();

    public final Surroundings surroundings;

    /** What this instance has published. */
    public final SortedMap<Long, LedgerEntry> ledger = new TreeMap<>();

    public final List<Report> reports = new ArrayList<>();
    public final SortedMap<Long, String> rejectsByOffset = new TreeMap<>();
    public long producedByPartitions;

    private final SortedMap<String, MemoryStore> stores;
    private final List<Partition> partitions = new ArrayList<>();
    private final Coordinator coordinator;
    private final Map<SchemaRef, Layout> layouts = new HashMap<>();

    public Lockstep(Table table, int partitionCount, SortedMap<String, MemoryStore> stores) {
        this.stores = stores;
        surroundings = new Surroundings(table, store("registry"));
        Output output = new Output();
        for (int i = 0; i < partitionCount; i++) {
            partitions.add(new Partition(
                    table, new Placement(i, partitionCount), store("keys-" + i), store("rows-" + i), output));
        }
        coordinator = new Coordinator(table, partitionCount, true, store("coordinator"), output, NOW);
    }

    public MemoryStore store(String name) {
        return stores.computeIfAbsent(name, _ -> new MemoryStore());
    }

    /** Has a partition take these records as one batch. */
    public void send(int partition, List<Message> messages) {
        String topic = "snapshots-" + partition;
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = messages.stream()
                .map(message -> message.asRead(partition, nextOffset(topic)))
                .toList();
        partitions.get(partition).receive(new Batch(records, end(topic), new Batch.Log("topic", 0), this::layout));
    }

    public void control(Control control) {
        coordinator.control(nextOffset("control"), ControlJson.write(control), NOW);
    }

    public void settle() {
        while (step()) {
            stores.values().forEach(MemoryStore::commit);
        }
    }

    /** Takes a report, a record of an inbox, one key of a command or an errand, and says whether there was any. */
    public boolean step() {
        Map.Entry<byte[], byte[]> report = store("reports").records().pollFirstEntry();
        if (report != null) {
            coordinator.report(Longs.fromByteArray(report.getKey()), Json.read(report.getValue(), Report.class), NOW);
            return true;
        }
        for (int i = 0; i < partitions.size(); i++) {
            Map.Entry<byte[], byte[]> message = store("inbox-" + i).records().pollFirstEntry();
            if (message != null) {
                partitions.get(i).deliver(Longs.fromByteArray(message.getKey()), message.getValue());
                return true;
            }
            if (partitions.get(i).busy()) {
                partitions.get(i).work(() -> false);
                return true;
            }
        }
        List<Errand> errands = coordinator.errands();
        errands.forEach(errand -> append("reports", Json.write(surroundings.answer(errand, end("control")))));
        return !errands.isEmpty();
    }

    /** The compacted chain, sorted. */
    public List<String> chain() {
        return store("chain").records().values().stream()
                .map(surroundings::show)
                .sorted()
                .toList();
    }

    private Layout layout(SchemaRef ref) {
        try {
            return layouts.computeIfAbsent(
                    ref,
                    key -> new Layout(
                            surroundings.schema(key), surroundings.table().roles()));
        } catch (UnusableSchema e) {
            throw new Malformed(e.getMessage());
        }
    }

    public long end(String topic) {
        byte[] end = store("ends").get(topic.getBytes(UTF_8));
        return end == null ? 0 : Longs.fromByteArray(end);
    }

    private long nextOffset(String topic) {
        long offset = end(topic);
        store("ends").put(topic.getBytes(UTF_8), Longs.toByteArray(offset + 1));
        return offset;
    }

    private void append(String topic, byte[] value) {
        store(topic).put(Longs.toByteArray(nextOffset(topic)), value);
    }

    private final class Output implements PartitionOutput, CoordinatorOutput {
        @Override
        public void chain(byte[] key, byte[] value) {
            producedByPartitions++;
            store("chain").records().compute(key, (same, old) -> value);
        }

        @Override
        public void forward(int partition, byte[] pack) {
            producedByPartitions++;
            append("inbox-" + partition, pack);
        }

        @Override
        public void report(Report report) {
            producedByPartitions++;
            reports.add(report);
            append("reports", Json.write(report));
        }

        @Override
        public void reject(ConsumerRecord<ByteBuffer, ByteBuffer> record, String reason) {
            producedByPartitions++;
            if (rejectsByOffset.put(record.offset(), reason) != null) {
                throw new AssertionError("Offset " + record.offset() + " was rejected twice");
            }
        }

        @Override
        public void reject(long offset, byte[] message, String reason) {
            throw new AssertionError("A control message was refused: " + reason);
        }

        @Override
        public void multicast(Command command) {
            for (int i = 0; i < partitions.size(); i++) {
                append("inbox-" + i, Json.write(command));
            }
        }

        @Override
        public void ledger(LedgerEntry entry, boolean moved) {
            ledger.put(entry.id(), entry);
        }

        @Override
        public void erase(long id) {
            ledger.remove(id);
        }

        @Override
        public void summary(Summary summary) {}
    }
}
