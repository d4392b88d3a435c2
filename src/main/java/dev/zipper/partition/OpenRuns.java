package dev.zipper.partition;

import com.google.common.collect.Iterables;
import dev.zipper.protocol.Run;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The runs that have rows in this partition. Recovery replays their {@link Marks} just as they were first added. */
final class OpenRuns {
    /** The most runs in flight: a file with 27 years of dates. */
    static final int MAX_RUNS = 10_000;

    private final Shelf shelf;
    private final Progress progress;
    private final Map<Run, RunPart> fresh = new LinkedHashMap<>();
    private final Map<Run, RunPart> frozen = new LinkedHashMap<>();

    OpenRuns(Store store, Progress progress) {
        this.shelf = new Shelf(store, progress.epoch, 'M');
        this.progress = progress;
        shelf.forEach(this::replay);
    }

    /** Whether a run may have rows, given that so many others are about to. */
    boolean hasRoomFor(Run run, int others) {
        return fresh.size() + frozen.size() + others < MAX_RUNS || fresh.containsKey(run) || frozen.containsKey(run);
    }

    boolean has(Run run) {
        return fresh.containsKey(run);
    }

    void add(Marks.Draft draft) {
        append(draft.toRecord(false));
    }

    /** Joins the run's fresh rows to its frozen ones, and gives them all. */
    RunPart freeze(Run run) {
        if (fresh.containsKey(run)) {
            append(new Marks.Draft(run).toRecord(true));
        }
        return frozen(run);
    }

    RunPart frozen(Run run) {
        return frozen.getOrDefault(run, new RunPart());
    }

    /** Takes out a run's frozen rows, which then pin nothing. Their records stay until they are {@link #delete}d. */
    RunPart detach(@Nullable Run run) {
        return Objects.requireNonNullElseGet(frozen.remove(run), RunPart::new);
    }

    Marks read(long number) {
        return Marks.read(shelf.require(number));
    }

    void delete(long number) {
        shelf.delete(number);
    }

    /** Whether any run relies on the slot's base. */
    boolean pin(int slot) {
        return any(part -> part.pins(slot));
    }

    /** Whether any run has a row of the slot's key. */
    boolean have(int slot) {
        return any(part -> part.pins(slot) || part.changed.contains(slot));
    }

    private boolean any(Predicate<RunPart> test) {
        return Iterables.any(Iterables.concat(fresh.values(), frozen.values()), test::test);
    }

    private void append(byte[] record) {
        long number = progress.nextRecord++;
        shelf.put(number, record);
        replay(number, record);
    }

    private void replay(long number, byte[] record) {
        Marks marks = Marks.read(record);
        RunPart part = fresh.computeIfAbsent(marks.run(), run -> new RunPart());
        part.add(number, marks);
        if (marks.freeze()) {
            fresh.remove(marks.run());
            RunPart earlier = frozen.putIfAbsent(marks.run(), part);
            if (earlier != null) {
                earlier.add(part);
            }
        }
    }
}
