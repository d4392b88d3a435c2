package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Begins a job whose barrier has passed. One that needs no count is over when it returns. */
final class Dispatch {
    private final Books books;
    private final Verdicts verdicts;
    private final Ledger ledger;

    Dispatch(Books books, Verdicts verdicts) {
        this.books = books;
        this.verdicts = verdicts;
        ledger = books.ledger;
    }

    void begin(Job job) {
        switch (job) {
            case Job.Due due -> due(due);
            case Job.Asked asked -> {
                try {
                    asked(asked);
                } catch (Problem refusal) {
                    books.refuse(asked.offset(), ControlJson.write(asked.control()), refusal.getMessage());
                }
            }
        }
    }

    private void asked(Job.Asked job) {
        switch (job.control()) {
            case Control.Manifest manifest -> manifest(manifest, job.order(), job.offset());
            case Control.Approve approve -> approve(approve, job.offset());
            case Control.Discard discard -> {
                Snapshot snapshot = one(discard.date(), discard.run(), "held or receiving", other -> true);
                snapshot.decisionOffset = job.offset();
                verdicts.discard(snapshot, "Discarded on request.");
            }
            case Control.Retract retract -> {
                if (ledger.acceptedOn(retract.date()).isEmpty()) {
                    throw Problem.badInput(
                            "Table '%s' has no accepted snapshot of %s to retract. See 'zipper status %1$s'."
                                    .formatted(books.table.name(), retract.date()));
                }
                if (ledger.imported()
                        .filter(imported -> imported.date().equals(retract.date()))
                        .isPresent()) {
                    throw Problem.badInput(
                            "%s is the date of the import of table '%s', which cannot be retracted. Import it again, or start over with 'zipper reset %2$s --yes'."
                                    .formatted(retract.date(), books.table.name()));
                }
                verdicts.retract(retract.date(), job.offset());
            }
            case Control.Repair repair -> {
                if (books.catalog().columns().isEmpty()) {
                    throw Problem.badInput(
                            "Table '%s' has no history from which to repair its target. Empty that yourself."
                                    .formatted(books.table.name()));
                }
                verdicts.repair(repair.keys());
            }
            case Control.Reset _ -> throw new IllegalStateException("A reset does not queue");
        }
    }

    private void due(Job.Due job) {
        Snapshot snapshot = ledger.open(job.run());
        if (snapshot == null || snapshot.id != job.snapshot()) {
            return;
        }
        if (job.reason() == Job.Reason.RECOUNT) {
            if (snapshot.reason == HoldReason.SHORT) {
                verdicts.count(snapshot);
            }
        } else if (job.reason() == Job.Reason.SUPERSEDED) {
            verdicts.discard(snapshot, "An import has covered its date.");
        } else if (snapshot.activeAt == job.activeAt()) {
            if (job.reason() == Job.Reason.SEAL) {
                long lastHandled =
                        books.jobs.asked().findFirst().map(Job.Asked::offset).orElse(books.head.nextControlOffset) - 1;
                manifest(new Control.Manifest(job.run(), null, null, null), job.order(), lastHandled);
            } else {
                verdicts.discard(snapshot, "Nothing came for it within 'abandon-after'.");
            }
        }
    }

    private void manifest(Control.Manifest manifest, long order, long offset) {
        Snapshot snapshot = ledger.open(manifest.run());
        if (snapshot == null) {
            Snapshot closed = ledger.lastClosed(manifest.run());
            if (closed != null && describes(manifest, closed)) {
                closed.manifestOffset = offset;
                ledger.publish(closed, false, books.now);
                return;
            }
            snapshot = books.newSnapshot(manifest.run(), 0);
        }
        if (!manifest.equals(snapshot.manifest) || snapshot.seen > snapshot.counted) {
            snapshot.manifest = manifest;
            snapshot.order = order;
            snapshot.kind = kindOf(manifest);
            snapshot.waived.clear();
        }
        if (offset < books.head.doubtUntil && snapshot.doubt.equals(Doubt.NONE)) {
            snapshot.doubt = books.head.doubt;
        }
        snapshot.manifestOffset = offset;
        verdicts.count(snapshot);
    }

    /** Whether a manifest with no new rows only says again what is known of a snapshot. */
    private boolean describes(Control.Manifest manifest, Snapshot closed) {
        return manifest.equals(closed.manifest)
                || (closed.state.accepted()
                        && kindOf(manifest) == closed.kind
                        && Objects.requireNonNullElse(manifest.rows(), closed.rows) == closed.rows
                        && Objects.requireNonNullElse(manifest.records(), closed.counted) == closed.counted);
    }

    private SnapshotKind kindOf(Control.Manifest manifest) {
        return Objects.requireNonNullElse(manifest.kind(), books.table.rules().kind());
    }

    private void approve(Control.Approve approve, long offset) {
        Snapshot snapshot = one(approve.date(), approve.run(), "held", other -> other.state == SnapshotState.HELD);
        HoldReason reason = requireNonNull(snapshot.reason);
        String held = "The snapshot of %s of table '%s' is held as '%s'"
                .formatted(snapshot.run, books.table.name(), reason.spelling());
        if (approve.reason() != null && approve.reason() != reason) {
            throw Problem.badInput("%s, and no longer as '%s'. Look again: %s"
                    .formatted(held, approve.reason().spelling(), snapshot.detail));
        }
        if (reason == HoldReason.SCHEMA
                || reason == HoldReason.CONFLICT
                || !snapshot.date().isBefore(books.table.shape().openEnd())) {
            throw Problem.badInput("%s, which cannot be approved. %s".formatted(held, snapshot.detail));
        }
        if ((reason == HoldReason.SHORT || reason == HoldReason.REJECTS) && approve.kind() == null && snapshot.full()) {
            throw Problem.badInput(
                    held
                            + ", so keys may be missing from it. Say what becomes of them: --delta leaves them as they are, and --full closes them.");
        }
        if (approve.kind() != null
                && (approve.kind() == SnapshotKind.IMPORT) != (snapshot.kind == SnapshotKind.IMPORT)) {
            throw Problem.badInput(
                    held + ". An import is neither full nor a delta, so approve it without either option.");
        }
        snapshot.waived.add(reason);
        snapshot.kind = Objects.requireNonNullElse(approve.kind(), snapshot.kind);
        snapshot.decisionOffset = offset;
        verdicts.count(snapshot);
    }

    /** The open snapshot that a decision means. */
    private Snapshot one(LocalDate date, @Nullable String run, String sort, Predicate<Snapshot> fits) {
        List<Snapshot> found = ledger.open().stream()
                .filter(other -> other.date().equals(date)
                        && (run == null || other.run.name().equals(run)))
                .filter(fits)
                .toList();
        String table = books.table.name();
        if (found.isEmpty()) {
            throw Problem.badInput("Table '%s' has no %s snapshot of %s. See 'zipper status %1$s'."
                    .formatted(table, sort, new Run(date, run == null ? "" : run)));
        }
        if (found.size() > 1) {
            String runs = found.stream()
                    .map(other -> "--run " + Wording.shellWord(other.run.name()))
                    .collect(Collectors.joining(", "));
            throw Problem.badInput("Table '%s' has %d %s snapshots of %s. Name one: %s."
                    .formatted(table, found.size(), sort, date, runs));
        }
        return found.getFirst();
    }
}
