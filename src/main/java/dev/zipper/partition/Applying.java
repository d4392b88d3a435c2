package dev.zipper.partition;

import static com.google.common.base.Preconditions.checkState;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.history.Difference;
import dev.zipper.history.Edit;
import dev.zipper.history.Point;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Report;
import java.util.function.BooleanSupplier;

/** The first phase of {@link Ending}: edits each timeline, and writes the chain rows that change. */
final class Applying implements Task {
    private final State state;
    private final Command.Apply command;
    private final PartitionOutput output;
    private final StoredRows rows;
    private final Walk walk;
    private final ChainWriter chain;

    Applying(State state, RunPart part, Command.Apply command, PartitionOutput output) {
        this.state = state;
        this.command = command;
        this.output = output;
        rows = new StoredRows(state, command.meaning().catalog());
        walk = new Walk(state, part, command.edit(), rows, rows);
        chain = new ChainWriter(state, command.meaning(), command.schemaIds(), rows, output);
    }

    @Override
    public boolean advance(BooleanSupplier timeLeft) {
        Progress progress = state.progress;
        KeyUpdates updates = new KeyUpdates(state, rows::read);
        ByteWriter adopted = Binary.writer();
        progress.cursor = walk.run(progress.cursor, timeLeft, step -> apply(step, updates, adopted));
        updates.finish();
        if (adopted.size() > 1) {
            state.adopted.put(progress.nextRecord++, adopted.toArray());
        }
        progress.opened = chain.opened;
        progress.closed = chain.closed;
        if (progress.cursor >= 0) {
            return false;
        }
        progress.lastDate = command.lastDate() == null
                ? Progress.NO_DATE
                : command.lastDate().toEpochDay();
        output.report(new Report.Applied(progress.epoch, command.change(), chain.opened, chain.closed));
        return true;
    }

    private void apply(Walk.Step step, KeyUpdates updates, ByteWriter adopted) {
        checkState(step.row() != RunRows.CONFLICT, "a snapshot with a conflict was accepted");
        Difference.between(step.oldVersions(), step.newVersions(), chain);
        KeyState after = updates.update(step.slot(), step.before(), step.after());
        if (command.edit().kind() == Edit.Kind.IMPORT) {
            after.timeline().points().forEach(point -> adopted.writeLong(point.row()));
        }
        long row = step.row();
        if (row == Point.NO_ROW || row == step.before().base()) {
            return;
        }
        if (after.refersTo(row)) {
            adopted.writeLong(row);
        } else if (after.standing() == KeyState.Standing.CURRENT && rows.saySame(after.base(), row)) {
            // The same values in other bytes, as after a change of schema. Tomorrow's row will look like this one.
            updates.expect(step.slot(), after, row);
        }
    }
}
