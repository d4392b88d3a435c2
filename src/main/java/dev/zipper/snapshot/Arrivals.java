package dev.zipper.snapshot;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SnapshotState;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the ledger abreast of the rows that partitions read, and of those that go astray. */
final class Arrivals {
    /** How often a receiving snapshot's entry is brought up to date. */
    private static final long SHOW_MILLIS = 2_000;

    private final Books books;
    private final Head head;
    private final Verdicts verdicts;

    Arrivals(Books books, Verdicts verdicts) {
        this.books = books;
        this.verdicts = verdicts;
        head = books.head;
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
            if (snapshot.state == SnapshotState.RECEIVING && books.now - snapshot.shownAt >= SHOW_MILLIS) {
                books.ledger.publish(snapshot, false, books.now);
            } else {
                books.ledger.save(snapshot);
            }
            verdicts.recountIfComplete(snapshot);
        }
        Finding undated = new Finding(
                seen.undated(), Stream.ofNullable(seen.undatedSample()).toList());
        head.pendingDoubt = head.pendingDoubt.plus(new Doubt(undated, false));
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
