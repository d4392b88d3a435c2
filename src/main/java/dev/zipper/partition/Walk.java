package dev.zipper.partition;

import dev.zipper.history.Edit;
import dev.zipper.history.Point;
import dev.zipper.history.Rows;
import dev.zipper.history.Timeline;
import dev.zipper.history.Version;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * Goes through the keys that an edit can concern, in slot order, and works out what it does to each. Counting and
 * applying both use it, so that a count foretells what is then applied.
 */
final class Walk {
    /** One key under the edit. The row is the one that counts, or what {@link RunRows#winner} gives for none. */
    record Step(
            int slot,
            KeyState before,
            long row,
            Timeline after,
            List<Version> oldVersions,
            List<Version> newVersions) {}

    final RunRows runRows;

    private final State state;
    private final Edit edit;
    private final StoredRows rows;
    private final Rows comparison;

    /** The keys whose newest point already says what a full snapshot says. */
    private final RoaringBitmap agreeing = new RoaringBitmap();

    private final RoaringBitmap slots;

    Walk(State state, RunPart part, Edit edit, StoredRows rows, Rows comparison) {
        this.state = state;
        this.edit = edit;
        this.rows = rows;
        this.comparison = comparison;
        KeyPages keys = state.keys;
        RoaringBitmap seen = part.seen();
        slots = switch (edit.kind()) {
            case DELTA -> seen;
            case IMPORT -> keys.used.clone();
            case RETRACT -> {
                agreeing.or(keys.used);
                yield keys.used.clone();
            }
            case FULL -> {
                agreeing.or(RoaringBitmap.andNot(RoaringBitmap.and(part.pinned(), keys.current), part.changed));
                boolean late = edit.date() <= state.progress.lastDate;
                yield late ? keys.used.clone() : RoaringBitmap.andNot(RoaringBitmap.or(seen, keys.present), agreeing);
            }
        };
        runRows = new RunRows(part, slots, state.runs, rows);
    }

    /** Visits keys from a slot on while there is time. It gives the slot to go on from, or -1 at the end. */
    int run(int from, BooleanSupplier timeLeft, Consumer<Step> visitor) {
        return forEach(slots, from, timeLeft, slot -> {
            KeyState before = state.keys.get(slot);
            if (!agreeing.contains(slot) || before.timeline().head().date() >= edit.date()) {
                visitor.accept(step(slot, before));
            }
        });
    }

    private Step step(int slot, KeyState before) {
        Timeline old = before.timeline();
        boolean keepMissing = state.table.rules().keepMissing();
        long row;
        Timeline after;
        if (edit.kind() == Edit.Kind.IMPORT) {
            List<Point> past =
                    ImportedPoints.of(runRows.candidates(slot, before.base()), rows, edit.date(), keepMissing);
            row = past == null ? RunRows.CONFLICT : Point.NO_ROW;
            after = past == null ? old : old.withPast(edit, past, comparison);
        } else {
            row = runRows.winner(slot, before.base());
            after = row == RunRows.CONFLICT ? old : old.with(edit, rows.presence(row), row, comparison);
        }
        return new Step(slot, before, row, after, old.versions(keepMissing), after.versions(keepMissing));
    }

    /** As {@link #run}, for any slots. It visits at least one, and the set may change meanwhile. */
    static int forEach(RoaringBitmap slots, int from, BooleanSupplier timeLeft, IntConsumer visitor) {
        for (int slot = (int) slots.nextValue(from); slot >= 0; slot = (int) slots.nextValue(slot + 1)) {
            visitor.accept(slot);
            if (!timeLeft.getAsBoolean()) {
                return slot + 1;
            }
        }
        return -1;
    }
}
