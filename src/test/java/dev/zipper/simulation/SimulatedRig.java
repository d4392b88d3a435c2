package dev.zipper.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.column.ChainTable;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Table;
import dev.zipper.row.ChainSchemas;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A table in memory. Its tasks and errands take turns at random, and tasks crash at random. */
public final class SimulatedRig implements Rig {
    private static final int MAX_STEPS = 5_000_000;

    private final Random random;
    private final SimulatedTopics topics;
    private final List<SimulatedPartition> partitions = new ArrayList<>();
    private final SimulatedCoordinator coordinator;
    private final List<SimulatedTask> tasks = new ArrayList<>();
    private final SimulatedSink sink;
    private final Map<Errand, Supplier<Report>> attempts = new HashMap<>();
    private final double crashChance;
    private Table table;
    private long now = Instant.parse("2024-06-01T12:00:00Z").toEpochMilli();
    private boolean running;

    public SimulatedRig(Table table, int partitionCount, long seed) {
        this.table = table;
        random = new Random(seed);
        crashChance = random.nextBoolean() ? 0.02 : 0.002;
        topics = new SimulatedTopics(partitionCount);
        sink = new SimulatedSink(topics);
        for (int i = 0; i < partitionCount; i++) {
            partitions.add(new SimulatedPartition(() -> this.table, i, topics));
        }
        coordinator = new SimulatedCoordinator(() -> this.table, topics, () -> now);
        tasks.addAll(partitions);
        tasks.add(coordinator);
        tasks.forEach(SimulatedTask::recover);
    }

    @Override
    public int partitions() {
        return partitions.size();
    }

    @Override
    public int register(Schema schema) {
        return topics.register(schema);
    }

    @Override
    public void send(int partition, Message message) {
        topics.snapshots.get(partition).append(message, null);
        if (random.nextInt(8) == 0) {
            topics.snapshots.get(partition).append(null, null);
        }
        runAWhile(4);
    }

    @Override
    public void control(Control control) {
        control(ControlJson.write(control));
    }

    public void control(byte[] message) {
        topics.control.append(message, null);
        runAWhile(100);
    }

    private void runAWhile(int mostSteps) {
        for (int steps = running ? random.nextInt(mostSteps) : 0; steps > 0; steps--) {
            step();
        }
    }

    @Override
    public void settle() {
        if (!running) {
            coordinator.recover();
        }
        running = true;
        for (int steps = 0;
                !coordinator.errands().isEmpty() || tasks.stream().anyMatch(task -> task.dirty || task.hasWork());
                steps++) {
            assertThat(steps).as("steps without settling").isLessThan(MAX_STEPS);
            step();
        }
        sink.catchUp();
    }

    private void step() {
        int turn = random.nextInt(tasks.size() + 1);
        if (turn == tasks.size()) {
            List<Errand> errands = coordinator.errands();
            attempts.keySet().retainAll(errands);
            errands.stream().filter(errand -> random.nextBoolean()).forEach(this::attempt);
            return;
        }
        SimulatedTask task = tasks.get(turn);
        if (random.nextDouble() < crashChance) {
            task.crash();
        } else if (task.dirty && random.nextInt(3) == 0) {
            task.commit();
        } else if (task.hasWork()) {
            task.dirty = true;
            task.step(random);
        }
    }

    private void attempt(Errand errand) {
        Report report = attempts.computeIfAbsent(errand, this::begin).get();
        if (report != null) {
            attempts.remove(errand);
            coordinator.done.add(errand);
            topics.reports.append(Json.write(report), null);
        }
    }

    private Supplier<Report> begin(Errand errand) {
        if (errand instanceof Errand.Barrier barrier) {
            long controlEnd = topics.control.end();
            List<Long> ends = snapshotEnds();
            return () -> reached(barrier, controlEnd, ends);
        }
        if (errand instanceof Errand.Prepare prepare) {
            ChainTable chain = prepare.catalog().chain(table.roles(), table.shape());
            return () -> new Report.Prepared(
                    prepare,
                    new SchemaIds(register(ChainSchemas.key(chain)), register(ChainSchemas.value(chain))),
                    null);
        }
        if (errand instanceof Errand.Clear clear) {
            sink.clear(clear.emptyTarget());
            return () -> new Report.Cleared(clear.epoch());
        }
        return () -> sink.catchUp() ? new Report.Loaded(((Errand.Load) errand).change()) : null;
    }

    private @Nullable Report reached(Errand.Barrier barrier, long controlEnd, List<Long> ends) {
        Map<Integer, Long> expired = new TreeMap<>();
        for (int i = 0; i < ends.size(); i++) {
            long start = topics.snapshots.get(i).start();
            long committed = partitions.get(i).committedSnapshotOffset();
            if (Math.max(start, committed) < ends.get(i)) {
                return null;
            }
            if (start > committed) {
                expired.put(i, start);
            }
        }
        return new Report.Reached(barrier.round(), controlEnd, topics.control.end(), expired);
    }

    @Override
    public List<Long> snapshotEnds() {
        return topics.snapshots.stream().map(SimulatedLog::end).toList();
    }

    /** Stops the service until the next {@link #settle()}. */
    public void stop() {
        running = false;
        tasks.forEach(SimulatedTask::crash);
    }

    /** Stops the service, which will start again with these settings. */
    public void reconfigure(Table changed) {
        table = changed;
        stop();
    }

    public void forgetOffsets() {
        tasks.forEach(SimulatedTask::forgetOffsets);
    }

    /** Retention deletes all that a partition of the snapshot topic has. */
    public void expire(int partition) {
        SimulatedLog<Message> log = topics.snapshots.get(partition);
        log.deleteBefore(log.end());
    }

    /** Moves the clock on, and has a running service do what falls due on the way. */
    public void letPass(Duration time) {
        long end = now + time.toMillis();
        while (running && now < end) {
            settle();
            now = Math.min(end, coordinator.nextTick());
        }
        now = end;
        if (running) {
            settle();
        }
    }

    @Override
    public List<LedgerEntry> ledgerLog() {
        List<Object> all = topics.ledger.all();
        Set<Object> erased = all.stream().filter(Long.class::isInstance).collect(Collectors.toSet());
        return all.stream()
                .filter(LedgerEntry.class::isInstance)
                .map(LedgerEntry.class::cast)
                .filter(entry -> !erased.contains(entry.id()))
                .toList();
    }

    public Summary summary() {
        return topics.summary.all().getLast();
    }

    /** The reasons on the rejects topic. */
    public List<String> rejects() {
        return topics.rejects.all();
    }

    @Override
    public List<Map<String, String>> warehouse() {
        return sink.rows();
    }

    @Override
    public long chainRecords() {
        return sink.records();
    }

    /** The bytes in the partitions' stores, by the kind of record. */
    public Map<Character, Long> storedBytes() {
        Map<Character, Long> bytes = new TreeMap<>();
        for (SimulatedPartition partition : partitions) {
            partition.stores.forEach(store -> store.records()
                    .forEach((key, value) -> bytes.merge((char) key[Integer.BYTES], (long) value.length, Long::sum)));
        }
        return bytes;
    }

    /** Whether any stored record of a partition has this text in it. */
    public boolean stores(String text) {
        return partitions.stream()
                .flatMap(partition -> partition.stores.stream())
                .flatMap(store -> store.records().values().stream())
                .anyMatch(value -> com.google.common.primitives.Bytes.indexOf(value, text.getBytes(UTF_8)) >= 0);
    }
}
