package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.column.Catalog;
import dev.zipper.column.Column;
import dev.zipper.history.Difference;
import dev.zipper.history.Edit;
import dev.zipper.history.Likeness;
import dev.zipper.history.Point;
import dev.zipper.history.Version;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Tally;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Carries out {@link Command.Count}. After the freeze it changes nothing, so a crash just starts it over. */
final class Counting implements Task {
    private final State state;
    private final PartitionOutput output;
    private final RunPart part;
    private final List<List<Column>> schemas;
    private final boolean stale;
    private final StoredRows rows;
    private final @Nullable Edit edit;
    private final @Nullable Walk walk;
    private final Effect effect = new Effect();
    private int cursor;
    private boolean guessed;
    private Finding conflicts = Finding.NONE;
    private Finding lostSinceBefore = Finding.NONE;
    private Finding lostOnDate = Finding.NONE;
    private Finding lostOnNext = Finding.NONE;
    private long gainedBeforeNext;

    Counting(State state, Command.Count command, PartitionOutput output) {
        this.state = state;
        this.output = output;
        part = command.again() ? state.runs.frozen(command.run()) : state.runs.freeze(command.run());
        schemas = part.layouts.stream()
                .map(used -> state.layouts.get(used.getKey()).columns())
                .distinct()
                .toList();
        stale = part.layouts.stream()
                .anyMatch(used -> state.layouts.get(used.getKey()).signature() != used.getValue());
        Catalog catalog = stale ? null : merged(command.catalog(), schemas);
        rows = new StoredRows(state, catalog == null ? command.catalog() : catalog);
        edit = catalog == null ? null : command.edit();
        walk = edit == null ? null : new Walk(state, part, edit, rows, command.again() ? rows : this::guess);
    }

    /** Whether a key has a version on a date does not depend on how its rows compare. */
    private Likeness guess(long left, long right) {
        guessed |= left != right;
        return left == right ? Likeness.SAME : Likeness.DIFFERENT;
    }

    /** Null if the schemas do not fit, which the coordinator then finds and explains. */
    private static @Nullable Catalog merged(Catalog catalog, List<List<Column>> schemas) {
        try {
            return catalog.withAll(schemas);
        } catch (Problem e) {
            return null;
        }
    }

    @Override
    public boolean advance(BooleanSupplier timeLeft) {
        if (walk != null) {
            cursor = walk.run(cursor, timeLeft, this::count);
            if (cursor >= 0) {
                return false;
            }
        }
        output.report(new Report.Counted(state.progress.epoch, tally()));
        return true;
    }

    private void count(Walk.Step step) {
        Supplier<String> key = () -> key(step.slot(), step.before());
        if (step.row() == RunRows.CONFLICT) {
            conflicts = conflicts.plusOne(key);
            return;
        }
        List<Version> before = step.oldVersions();
        List<Version> after = step.newVersions();
        Difference.between(before, after, effect);
        long date = requireNonNull(edit).date();
        if (!Version.anyHolds(after, date)) {
            lostSinceBefore = Version.anyHolds(before, date - 1) ? lostSinceBefore.plusOne(key) : lostSinceBefore;
            lostOnDate = Version.anyHolds(before, date) ? lostOnDate.plusOne(key) : lostOnDate;
        }
        long next = edit.nextFull();
        if (next != Edit.NONE) {
            gainedBeforeNext += Boolean.compare(Version.anyHolds(after, next - 1), Version.anyHolds(before, next - 1));
            lostOnNext = endsOn(after, next) && !endsOn(before, next) ? lostOnNext.plusOne(key) : lostOnNext;
        }
    }

    private static boolean endsOn(List<Version> versions, long date) {
        return Version.anyHolds(versions, date - 1) && !Version.anyHolds(versions, date);
    }

    private Tally tally() {
        long keys = part.seen().getLongCardinality();
        Census census = state.census;
        return new Tally(
                part.rows + part.rejects.count(),
                keys,
                part.rejects,
                new Finding(part.rows - keys, edit == null || part.rows == keys ? List.of() : repeatedKeys()),
                conflicts,
                schemas,
                stale,
                effect.opened,
                effect.closed,
                guessed,
                new Tally.Share(lostSinceBefore, edit == null ? 0 : census.shownOn(edit.date() - 1)),
                new Tally.Share(lostOnDate, edit == null ? 0 : census.shownOn(edit.date())),
                new Tally.Share(lostOnNext, edit == null ? 0 : census.shownOn(edit.nextFull() - 1) + gainedBeforeNext));
    }

    private List<String> repeatedKeys() {
        RoaringBitmap inTwoWays = RoaringBitmap.or(
                RoaringBitmap.and(part.pinned(), part.changed), RoaringBitmap.and(part.marked.whole(), part.shadowed));
        return Stream.concat(part.repeatedSamples.stream(), inTwoWays.stream().boxed())
                .distinct()
                .limit(Finding.MAX_SAMPLES)
                .map(slot -> key(slot, state.keys.get(slot)))
                .toList();
    }

    /** A slot's key, from any of its rows. */
    private String key(int slot, KeyState key) {
        LongStream own = LongStream.concat(
                LongStream.of(key.base()), key.timeline().points().stream().mapToLong(Point::row));
        long row = own.filter(id -> id != Point.NO_ROW)
                .findFirst()
                .orElseGet(() -> requireNonNull(walk).runRows.candidates(slot, key.base())[0]);
        return rows.read(row).key();
    }
}
