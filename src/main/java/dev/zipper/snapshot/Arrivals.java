package dev.zipper.snapshot;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SnapshotState;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the ledger abreast of the rows that partitions read, and of those that go astray. */
final class Arrivals {
    /** How often a receiving snapshot's entry is brought up to date. */
    private static final long SHOW_MILLIS = 2_000;

    private final Books books;
    private final Head head;
    private final Verdicts verdicts;

    /** The ids of the snapshots whose entries may lack some of their records. */
    private final Set<Long> unshown = new HashSet<>();

    Arrivals(Books books, Verdicts verdicts) {
        this.books = books;
        this.verdicts = verdicts;
        head = books.head;
        books.ledger.open().forEach(snapshot -> unshown.add(snapshot.id));
    }

    void seen(Report.Seen seen) {
        for (Report.Records records : seen.runs()) {
            Snapshot snapshot = books.ledger.open(records.run());
            if (snapshot == null) {
                books.newSnapshot(records.run(), records.count());
                continue;
            }
            snapshot.seen += records.count();
            snapshot.heard = ++head.lastOrder;
            // Strictly later, so that a seal or an abandonment that fell due in this millisecond is called off.
            snapshot.activeAt = Math.max(books.now, snapshot.activeAt + 1);
            books.ledger.save(snapshot);
            unshown.add(snapshot.id);
            verdicts.recountIfComplete(snapshot);
        }
        Finding undated = new Finding(
                seen.undated(), Stream.ofNullable(seen.undatedSample()).toList());
        head.pendingDoubt = head.pendingDoubt.plus(new Doubt(undated, false));
        show();
    }

    /** Brings the entries up to date that are due. */
    void show() {
        List<Snapshot> behind = behind().toList();
        unshown.clear();
        for (Snapshot snapshot : behind) {
            if (books.now - snapshot.shownAt >= SHOW_MILLIS) {
                books.ledger.publish(snapshot, false, books.now);
            } else {
                unshown.add(snapshot.id);
            }
        }
    }

    LongStream showTimes() {
        return behind().mapToLong(snapshot -> snapshot.shownAt + SHOW_MILLIS);
    }

    private Stream<Snapshot> behind() {
        return books.ledger.open().stream()
                .filter(snapshot -> snapshot.state == SnapshotState.RECEIVING && unshown.contains(snapshot.id));
    }

    /** Both a partition and a barrier may tell of one loss. It counts once. */
    void lost(int partition, @Nullable Long before) {
        if (before == null || before > head.lostBefore.getOrDefault(partition, 0L)) {
            head.lostBefore.put(partition, Objects.requireNonNullElse(before, 0L));
            head.pendingDoubt = head.pendingDoubt.plus(Doubt.EXPIRED);
        }
    }

    /**
     * By now every snapshot that stray records can have belonged to is either receiving, or has a manifest in the control
     * topic. The doubt falls on all of them.
     */
    void reached(Report.Reached reached) {
        head.roundPassed = Math.max(head.roundPassed, Math.min(reached.round(), head.roundAsked));
        head.controlReached = Math.max(head.controlReached, reached.controlEnd());
        reached.expiredBefore().forEach(this::lost);
        if (head.pendingDoubt.equals(Doubt.NONE) || books.jobs.all().noneMatch(Arrivals::seals)) {
            return;
        }
        for (Snapshot snapshot : books.ledger.open()) {
            if (snapshot.state == SnapshotState.RECEIVING) {
                snapshot.doubt = snapshot.doubt.plus(head.pendingDoubt);
                books.ledger.save(snapshot);
            }
        }
        boolean stillWanted = books.jobs.asked().anyMatch(job -> job.offset() < head.doubtUntil);
        head.doubt = stillWanted ? head.doubt.plus(head.pendingDoubt) : head.pendingDoubt;
        head.doubtUntil = reached.controlEndAfter();
        head.pendingDoubt = Doubt.NONE;
    }

    private static boolean seals(Job job) {
        return job instanceof Job.Asked asked
                ? asked.control() instanceof Control.Manifest
                : ((Job.Due) job).reason() == Job.Reason.SEAL;
    }
}
