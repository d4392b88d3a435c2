package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code seal-after} and {@code abandon-after}. */
final class Timers {
    /** After a start, a manifest that was written meanwhile gets this long to be read before anything is abandoned. */
    private static final long GRACE_MILLIS = 60_000;

    private final Books books;
    private final long startedAt;

    private record Timer(long at, Job.Reason reason, Snapshot snapshot) {}

    Timers(Books books, long startedAt) {
        this.books = books;
        this.startedAt = startedAt;
    }

    /** Queues what has fallen due, oldest date first. */
    void fire() {
        timers().filter(timer -> timer.at() <= books.now)
                .sorted(Comparator.comparing(timer -> timer.snapshot().date()))
                .forEach(timer -> books.schedule(timer.reason(), timer.snapshot()));
    }

    OptionalLong next() {
        return timers().mapToLong(Timer::at).min();
    }

    private Stream<Timer> timers() {
        if (books.stopped()) {
            return Stream.empty();
        }
        Rules rules = books.table.rules();
        Set<Run> queued = books.jobs.runs();
        LocalDate sealBefore = rules.sealAfter() == null ? LocalDate.MIN : books.ledger.lastDateUpTo(books.horizon());
        List<Snapshot> open = books.ledger.open();
        Map<LocalDate, Long> newestOpen =
                open.stream().collect(Collectors.toMap(Snapshot::date, snapshot -> snapshot.heard, Math::max));
        return open.stream()
                .filter(snapshot -> !queued.contains(snapshot.run))
                .map(snapshot -> snapshot.manifest == null
                                && snapshot.date().isBefore(sealBefore)
                                && !isCrashedTry(snapshot, newestOpen)
                        ? timer(Job.Reason.SEAL, requireNonNull(rules.sealAfter()), snapshot)
                        : timer(Job.Reason.ABANDON, rules.abandonAfter(), snapshot));
    }

    /** Sealing one would put a part in place of the whole. */
    private boolean isCrashedTry(Snapshot snapshot, Map<LocalDate, Long> newestOpen) {
        boolean triedAgain = newestOpen.getOrDefault(snapshot.date(), 0L) > snapshot.heard
                || books.ledger.acceptedOn(snapshot.date()).stream().anyMatch(other -> other.heard > snapshot.heard);
        return snapshot.run.name().startsWith(Run.LOAD_PREFIX)
                || (books.table.rules().kind() == SnapshotKind.FULL && triedAgain);
    }

    private Timer timer(Job.Reason reason, Duration quiet, Snapshot snapshot) {
        long afterGrace = startedAt + Math.min(quiet.toMillis(), GRACE_MILLIS);
        return new Timer(Math.max(snapshot.activeAt + quiet.toMillis(), afterGrace), reason, snapshot);
    }
}
