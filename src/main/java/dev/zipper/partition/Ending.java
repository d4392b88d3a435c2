package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.protocol.Command;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@link Command.Apply} or {@link Command.Drop}, after which nothing of the run is left but what timelines
 * have taken. Its phase and cursor are stored with each slice, so that it resumes after a crash.
 */
final class Ending implements Task {
    /** The stored form is the ordinal. */
    private enum Phase {
        /** Edits timelines and writes the chain. */
        EDIT,
        /** Deletes the run's marks, and the staged rows that no timeline took. */
        CLEAN,
        /** Moves or frees the bases that only this run was holding. */
        TIDY
    }

    private final State state;
    private final Progress progress;
    private final RunPart part;
    private final @Nullable Applying applying;
    private long @Nullable [] adopted;

    private Ending(State state, RunPart part, Command.@Nullable Apply command, PartitionOutput output) {
        this.state = state;
        this.progress = state.progress;
        this.part = part;
        applying = command != null && in(Phase.EDIT) ? new Applying(state, part, command, output) : null;
    }

    static Ending of(State state, Command.Apply command, PartitionOutput output) {
        return new Ending(state, state.runs.detach(command.run()), command, output);
    }

    static Ending of(State state, Command.Drop command, PartitionOutput output) {
        return new Ending(state, state.runs.detach(command.run()), null, output);
    }

    @Override
    public boolean advance(BooleanSupplier timeLeft) {
        if (in(Phase.EDIT) && (applying == null || applying.advance(timeLeft))) {
            enter(Phase.CLEAN);
        }
        if (in(Phase.CLEAN) && clean(timeLeft)) {
            enter(Phase.TIDY);
        }
        return in(Phase.TIDY) && tidy(timeLeft);
    }

    private boolean in(Phase phase) {
        return progress.phase == phase.ordinal();
    }

    private void enter(Phase phase) {
        progress.phase = phase.ordinal();
        progress.cursor = 0;
    }

    private boolean clean(BooleanSupplier timeLeft) {
        long[] taken = adopted();
        while (!part.records.isEmpty()) {
            long number = part.records.remove();
            LongStream.Builder staged = LongStream.builder();
            state.runs.read(number).forEachStaged((slot, row, likeBase) -> staged.add(row));
            state.rows.release(staged.build().filter(row -> Arrays.binarySearch(taken, row) < 0));
            state.runs.delete(number);
            if (!timeLeft.getAsBoolean()) {
                return false;
            }
        }
        List<Long> records = new ArrayList<>();
        state.adopted.forEach((number, record) -> records.add(number));
        records.forEach(state.adopted::delete);
        return true;
    }

    private long[] adopted() {
        if (adopted == null) {
            LongStream.Builder rows = LongStream.builder();
            state.adopted.forEach((number, record) -> {
                for (ByteReader in = Binary.reader("list of adopted rows", record); in.hasMore(); ) {
                    rows.add(in.readLong());
                }
            });
            adopted = rows.build().sorted().toArray();
        }
        return adopted;
    }

    private boolean tidy(BooleanSupplier timeLeft) {
        KeyUpdates updates = new KeyUpdates(state, state.rows::read);
        progress.cursor = Walk.forEach(state.keys.untidy, progress.cursor, timeLeft, slot -> {
            if (!state.runs.pin(slot)) {
                KeyState key = state.keys.get(slot);
                updates.update(slot, key, key.timeline());
            }
        });
        updates.finish();
        return progress.cursor < 0;
    }
}
