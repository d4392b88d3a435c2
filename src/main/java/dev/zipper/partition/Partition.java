package dev.zipper.partition;

import dev.zipper.protocol.Command;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Table;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table: the keys whose {@link KeyText} hashes to it. Every method is one step, after which the stores
 * are consistent and may commit; a new instance on the same stores goes on from any such point.
 */
public final class Partition {
    private final Table table;
    private final Placement placement;
    private final Store keyStore;
    private final Store rowStore;
    private final PartitionOutput output;
    private final Progress progress;

    /** The commands that are not finished, by the number of their record. */
    private final NavigableMap<Long, Command> commands = new TreeMap<>();

    private State state;
    private @Nullable Task task;

    /**
     * Recovers the partition from its stores.
     *
     * @param keyStore for timelines and the open runs
     * @param rowStore for rows, which are written once and in order
     */
    public Partition(Table table, Placement placement, Store keyStore, Store rowStore, PartitionOutput output) {
        this.table = table;
        this.placement = placement;
        this.keyStore = keyStore;
        this.rowStore = rowStore;
        this.output = output;
        progress = new Progress(keyStore);
        state = new State(table, progress, keyStore, rowStore);
        commandShelf().forEach((number, command) -> commands.put(number, Json.read(command, Command.class)));
    }

    /** Takes records of the snapshot topic. */
    public void receive(Batch batch) {
        if (batch.log != null) {
            noteLosses(batch, batch.log);
        }
        new Intake(state, batch, placement, output).run();
        progress.nextSnapshotOffset = Math.max(progress.nextSnapshotOffset, batch.nextOffset);
        state.flush();
    }

    private void noteLosses(Batch batch, Batch.Log log) {
        if (!progress.topicId.isEmpty() && !progress.topicId.equals(log.topicId())) {
            progress.nextSnapshotOffset = 0;
            output.report(new Report.Lost(progress.epoch, placement.partition(), null));
        }
        progress.topicId = log.topicId();
        long resumed = Math.min(log.start(), batch.firstOffset());
        if (resumed > progress.nextSnapshotOffset) {
            output.report(new Report.Lost(progress.epoch, placement.partition(), resumed));
        }
    }

    /** Takes a record of the inbox: a {@link Command} as JSON, or forwarded rows. */
    public void deliver(long offset, byte[] message) {
        if (offset < progress.nextInboxOffset) {
            return;
        }
        progress.nextInboxOffset = offset + 1;
        if (message.length > 0 && message[0] == '{') {
            enqueue(Json.read(message, Command.class), message);
        } else {
            unpack(message);
        }
        state.flush();
    }

    private void unpack(byte[] pack) {
        Matcher matcher = new Matcher(state, placement, output, (origin, reason) -> "a forwarded row: " + reason);
        Packs.read(pack, state, matcher);
        matcher.finish();
    }

    private void enqueue(Command command, byte[] bytes) {
        if (command instanceof Command.Reset reset) {
            startOver(reset);
        } else if (command instanceof Command.Apply apply) {
            state.learn(apply.meaning());
        }
        commandShelf().put(progress.nextRecord, bytes);
        commands.put(progress.nextRecord++, command);
    }

    private void startOver(Command.Reset reset) {
        progress.epoch = reset.epoch();
        progress.lastDate = Progress.NO_DATE;
        progress.rewind();
        long offset = reset.offsets().get(placement.partition());
        if (progress.nextSnapshotOffset > offset) {
            output.report(new Report.Lost(progress.epoch, placement.partition(), progress.nextSnapshotOffset));
        }
        progress.nextSnapshotOffset = Math.max(progress.nextSnapshotOffset, offset);
        commands.clear();
        task = null;
        state = new State(table, progress, keyStore, rowStore);
    }

    /** Whether the settings no longer fit the history. It should then be given no rows, and only a reset moves it. */
    public boolean stopped() {
        return state.stopped();
    }

    /** Whether {@link #work} has something to do. */
    public boolean busy() {
        return !commands.isEmpty() && !stopped();
    }

    /** Carries out commands for as long as there is time. */
    public void work(BooleanSupplier timeLeft) {
        while (busy()) {
            Map.Entry<Long, Command> first = commands.firstEntry();
            if (task == null) {
                task = begin(first.getValue());
            }
            if (task.advance(timeLeft)) {
                task = null;
                progress.rewind();
                commands.remove(first.getKey());
                commandShelf().delete(first.getKey());
            }
            if (!timeLeft.getAsBoolean()) {
                break;
            }
        }
        state.flush();
    }

    private Task begin(Command command) {
        return switch (command) {
            case Command.Count count -> new Counting(state, count, output);
            case Command.Apply apply -> Ending.of(state, apply, output);
            case Command.Drop drop -> Ending.of(state, drop, output);
            case Command.Repair repair -> new Repairing(state, repair, placement, output);
            case Command.Reset _ -> this::wipe;
        };
    }

    private boolean wipe(BooleanSupplier timeLeft) {
        boolean done =
                Shelf.purge(keyStore, progress.epoch, timeLeft) && Shelf.purge(rowStore, progress.epoch, timeLeft);
        if (done) {
            output.report(new Report.Wiped(progress.epoch));
        }
        return done;
    }

    private Shelf commandShelf() {
        return new Shelf(keyStore, progress.epoch, 'C');
    }
}
