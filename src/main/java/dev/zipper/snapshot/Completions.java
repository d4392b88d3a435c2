package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SnapshotState;
import java.util.Optional;

/** Follows applications into the chain topic and on to the warehouse. */
final class Completions {
    private final Books books;
    private final Head head;
    private final boolean hasWarehouse;

    Completions(Books books, boolean hasWarehouse) {
        this.books = books;
        this.hasWarehouse = hasWarehouse;
        head = books.head;
    }

    /** Each partition applies in order, so applications are completed in order too. */
    void applied(Report.Applied report) {
        Application before = requireNonNull(head.applications.remove(report.change()));
        Application application = new Application(
                before.snapshot(),
                before.awaited() - 1,
                before.opened() + report.opened(),
                before.closed() + report.closed());
        if (application.awaited() > 0) {
            head.applications.put(report.change(), application);
            return;
        }
        head.applied = report.change();
        if (application.snapshot() != null) {
            Snapshot snapshot = books.ledger.get(application.snapshot());
            snapshot.opened = application.opened();
            snapshot.closed = application.closed();
            if (snapshot.state == SnapshotState.APPLYING) {
                books.ledger.move(snapshot, SnapshotState.APPLIED, null, books.now);
            } else {
                books.ledger.publish(snapshot, false, books.now);
            }
        }
        if (!hasWarehouse) {
            head.loaded = head.applied;
        }
    }

    void loaded(long change) {
        head.loaded = Math.max(head.loaded, Math.min(change, head.applied));
        for (Snapshot snapshot : books.ledger.unloaded()) {
            if (snapshot.change <= head.loaded) {
                books.ledger.move(snapshot, SnapshotState.LOADED, null, books.now);
            }
        }
    }

    /** Starts to watch the sink, if it has something new to load and is not being watched. */
    void watch() {
        if (head.loading <= head.loaded) {
            head.loading = head.applied;
        }
    }

    Optional<Errand> errand() {
        return hasWarehouse && head.loading > head.loaded
                ? Optional.of(new Errand.Load(head.loading))
                : Optional.empty();
    }
}
