package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table's snapshots. Every change goes to the store and to the ledger topic. */
final class Ledger {
    private final String table;
    private final Shelf shelf;
    private final CoordinatorOutput output;
    private final Map<Long, Snapshot> byId = new TreeMap<>();
    private final Map<Run, Snapshot> open = new LinkedHashMap<>();
    private final Map<Run, Snapshot> lastClosed = new HashMap<>();

    /** Accepted snapshots, by date and then in the order of their manifests. */
    private final NavigableSet<Place> accepted =
            new TreeSet<>(Comparator.comparing(Place::date).thenComparingLong(Place::order));

    /** Those that are applied and not yet loaded. */
    private final Set<Snapshot> unloaded = new LinkedHashSet<>();

    private record Place(LocalDate date, long order, long id) {}

    Ledger(String table, Store store, CoordinatorOutput output) {
        this.table = table;
        this.shelf = new Shelf(store, Shelf.LASTING, 'E');
        this.output = output;
        shelf.forEach((id, bytes) -> index(Json.read(bytes, Snapshot.class)));
    }

    Snapshot get(long id) {
        return requireNonNull(byId.get(id));
    }

    /** The snapshot that a run's rows now go to. */
    @Nullable
    Snapshot open(Run run) {
        return open.get(run);
    }

    List<Snapshot> open() {
        return List.copyOf(open.values());
    }

    /** The run's latest snapshot that was accepted or discarded. */
    @Nullable
    Snapshot lastClosed(Run run) {
        return lastClosed.get(run);
    }

    List<Snapshot> unloaded() {
        return List.copyOf(unloaded);
    }

    List<Snapshot> acceptedOn(LocalDate date) {
        return accepted.subSet(new Place(date, 0, 0), new Place(date, Long.MAX_VALUE, 0)).stream()
                .map(place -> get(place.id()))
                .toList();
    }

    /** The accepted import, which comes before every other snapshot. */
    Optional<Snapshot> imported() {
        return accepted.stream()
                .limit(1)
                .map(place -> get(place.id()))
                .filter(first -> first.kind == SnapshotKind.IMPORT)
                .findFirst();
    }

    /** Why a snapshot cannot stand beside an import, or an import beside the snapshots; or null. */
    @Nullable
    String refusal(Snapshot snapshot) {
        boolean imports = snapshot.kind == SnapshotKind.IMPORT;
        LocalDate through = imported().map(Snapshot::date).orElse(LocalDate.MIN);
        if (imports ? snapshot.date().isBefore(through) : !snapshot.date().isAfter(through)) {
            return "Refused: the history up to %s was imported. To change that part, correct its source and import it again through that date."
                    .formatted(through);
        }
        return after(through, other -> true)
                .filter(first -> imports && !first.date().isAfter(snapshot.date()))
                .map(first ->
                        "Refused: an import must end before the table's snapshots, and the first is of %s. Give an earlier --through, or retract those dates."
                                .formatted(first.date()))
                .orElse(null);
    }

    /** The nearest accepted snapshot that passes a test, before this one in the history. */
    Optional<Snapshot> before(Snapshot snapshot, Predicate<Snapshot> test) {
        return first(accepted.headSet(place(snapshot), false).descendingSet(), test);
    }

    /** The first accepted snapshot of a later date that passes a test. */
    Optional<Snapshot> after(LocalDate date, Predicate<Snapshot> test) {
        return first(accepted.tailSet(new Place(date, Long.MAX_VALUE, 0), false), test);
    }

    private Optional<Snapshot> first(Set<Place> places, Predicate<Snapshot> test) {
        return Iterables.tryFind(Iterables.transform(places, place -> get(place.id())), test::test)
                .toJavaUtil();
    }

    @Nullable
    LocalDate lastAcceptedDate() {
        return accepted.isEmpty() ? null : accepted.last().date();
    }

    /** The latest date, up to a limit, that an open or accepted snapshot has. */
    LocalDate lastDateUpTo(LocalDate limit) {
        Stream<LocalDate> lastAccepted = Stream.ofNullable(accepted.floor(new Place(limit, Long.MAX_VALUE, 0)))
                .map(Place::date);
        return Stream.concat(lastAccepted, open.keySet().stream().map(Run::date).filter(date -> !date.isAfter(limit)))
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.MIN);
    }

    /** Moves a snapshot to a state in which it is not held. */
    void move(Snapshot snapshot, SnapshotState state, @Nullable String detail, long now) {
        snapshot.state = state;
        snapshot.reason = null;
        snapshot.detail = detail;
        publish(snapshot, true, now);
    }

    void hold(Snapshot snapshot, Hold hold, long now) {
        boolean moved = snapshot.reason != hold.reason();
        snapshot.state = SnapshotState.HELD;
        snapshot.reason = hold.reason();
        snapshot.detail = hold.detail();
        publish(snapshot, moved, now);
    }

    void publish(Snapshot snapshot, boolean moved, long now) {
        snapshot.shownAt = now;
        save(snapshot);
        output.ledger(snapshot.entry(table), moved);
    }

    /** Stores a change that the ledger topic need not show yet. */
    void save(Snapshot snapshot) {
        index(snapshot);
        shelf.put(snapshot.id, Json.write(snapshot));
    }

    void clear() {
        for (long id : byId.keySet()) {
            shelf.delete(id);
            output.erase(id);
        }
        Stream.of(byId, open, lastClosed).forEach(Map::clear);
        accepted.clear();
        unloaded.clear();
    }

    private void index(Snapshot snapshot) {
        byId.put(snapshot.id, snapshot);
        if (snapshot.state.open()) {
            open.put(snapshot.run, snapshot);
            return;
        }
        open.remove(snapshot.run, snapshot);
        lastClosed.merge(snapshot.run, snapshot, (known, other) -> known.id > other.id ? known : other);
        if (snapshot.state.accepted()) {
            accepted.add(place(snapshot));
        } else {
            accepted.remove(place(snapshot));
        }
        if (snapshot.state == SnapshotState.APPLIED) {
            unloaded.add(snapshot);
        } else {
            unloaded.remove(snapshot);
        }
    }

    private static Place place(Snapshot snapshot) {
        return new Place(snapshot.date(), snapshot.order, snapshot.id);
    }
}
