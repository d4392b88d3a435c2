package dev.zipper.simulation;

import dev.zipper.partition.Batch;
import dev.zipper.partition.Partition;
import dev.zipper.partition.PartitionOutput;
import dev.zipper.partition.Placement;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Table;
import dev.zipper.registry.SchemaRef;
import dev.zipper.row.Layout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The task of one partition. */
final class SimulatedPartition extends SimulatedTask implements PartitionOutput {
    private static final int SNAPSHOTS = 0;
    private static final int INBOX = 1;

    private final Supplier<Table> table;
    private final int number;
    private final SimulatedTopics topics;
    private final Map<SchemaRef, Layout> layouts = new HashMap<>();
    private Partition partition;

    SimulatedPartition(Supplier<Table> table, int number, SimulatedTopics topics) {
        this.table = table;
        this.number = number;
        this.topics = topics;
    }

    @Override
    void recover() {
        layouts.clear();
        partition = new Partition(
                table.get(), new Placement(number, topics.inbox.size()), stores.getFirst(), stores.get(1), this);
    }

    long committedSnapshotOffset() {
        return committed[SNAPSHOTS];
    }

    private boolean hasRows() {
        return !partition.stopped() && topics.snapshots.get(number).readable(positions[SNAPSHOTS]);
    }

    @Override
    boolean hasWork() {
        return hasRows() || topics.inbox.get(number).readable(positions[INBOX]) || partition.busy();
    }

    @Override
    void step(Random random) {
        int size = 1 << random.nextInt(9);
        switch (random.nextInt(3)) {
            case 0 -> {
                if (hasRows()) {
                    receive(size);
                }
            }
            case 1 -> positions[INBOX] = topics.inbox.get(number).read(positions[INBOX], 1, partition::deliver);
            default -> {
                AtomicInteger budget = new AtomicInteger(size);
                partition.work(() -> budget.decrementAndGet() > 0);
            }
        }
    }

    private void receive(int size) {
        SimulatedLog<Message> log = topics.snapshots.get(number);
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
        positions[SNAPSHOTS] =
                log.read(positions[SNAPSHOTS], size, (offset, message) -> records.add(message.asRead(number, offset)));
        partition.receive(new Batch(records, positions[SNAPSHOTS], new Batch.Log("topic", log.start()), this::layout));
    }

    private Layout layout(SchemaRef ref) {
        return layouts.computeIfAbsent(
                ref, key -> new Layout(topics.schema(key), table.get().roles()));
    }

    @Override
    public void chain(byte[] key, byte @Nullable [] value) {
        topics.chain.get(number).append(new SimulatedTopics.Chained(key, value), transaction);
    }

    @Override
    public void forward(int owner, byte[] pack) {
        topics.inbox.get(owner).append(pack, transaction);
    }

    @Override
    public void report(Report report) {
        topics.reports.append(Json.write(report), transaction);
    }

    @Override
    public void reject(ConsumerRecord<ByteBuffer, ByteBuffer> record, String reason) {
        topics.rejects.append(reason, transaction);
    }
}
