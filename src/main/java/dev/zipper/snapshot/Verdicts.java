package dev.zipper.snapshot;

import static java.util.Objects.requireNonNull;

import dev.zipper.history.Edit;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Meaning;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Tally;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a snapshot from its count to its verdict, and carries the verdict out. */
final class Verdicts {
    private final Books books;
    private final Head head;
    private final Ledger ledger;

    Verdicts(Books books) {
        this.books = books;
        head = books.head;
        ledger = books.ledger;
    }

    void count(Snapshot snapshot) {
        String refusal = ledger.refusal(snapshot);
        begin(snapshot, refusal == null ? editOf(snapshot) : null, refusal, false);
    }

    /** Its rows are counted first, so that it is certain which of them are dropped. */
    void discard(Snapshot snapshot, String why) {
        begin(snapshot, null, why, false);
    }

    private void begin(Snapshot snapshot, @Nullable Edit edit, @Nullable String discarding, boolean again) {
        ledger.save(snapshot);
        head.step = new Step.Counting(snapshot.run, discarding, books.partitions, Tally.NONE);
        books.output.multicast(new Command.Count(snapshot.run, edit, books.catalog(), again));
    }

    void counted(Tally part) {
        Step.Counting step = (Step.Counting) requireNonNull(head.step);
        Tally tally = step.tally().plus(part);
        if (step.awaited() > 1) {
            head.step = new Step.Counting(step.run(), step.discarding(), step.awaited() - 1, tally);
            return;
        }
        if (putOff()) {
            return;
        }
        Snapshot snapshot = requireNonNull(ledger.open(step.run()));
        snapshot.counted = tally.records();
        snapshot.rows = tally.keys();
        snapshot.opened = tally.guessed() ? 0 : tally.opened();
        snapshot.closed = tally.guessed() ? 0 : tally.closed();
        if (step.discarding() != null) {
            drop(snapshot, SnapshotState.DISCARDED, step.discarding());
            finishJob();
        } else {
            judge(snapshot, tally);
        }
    }

    /** No verdict may fall under settings that do not fit the history. The job stays first, and begins again later. */
    private boolean putOff() {
        if (books.stopped()) {
            head.step = null;
        }
        return books.stopped();
    }

    private void judge(Snapshot snapshot, Tally tally) {
        Judge judge = new Judge(books, snapshot, tally);
        Hold hold = judge.hold();
        // A hold says exactly what the snapshot would do, and the warehouse may refuse new columns.
        if (tally.guessed() && (hold != null || !judge.catalog().equals(books.catalog()))) {
            begin(snapshot, editOf(snapshot), null, true);
            return;
        }
        if (hold != null) {
            hold(snapshot, hold);
            return;
        }
        head.approvedLosses = head.approvedLosses.or(judge.lostColumns());
        if (judge.catalog().equals(books.catalog())) {
            accept(snapshot);
        } else {
            ledger.save(snapshot);
            head.step = new Step.Preparing(
                    snapshot.run,
                    new Errand.Prepare(
                            head.epoch,
                            judge.catalog(),
                            books.catalog().columns().isEmpty()));
        }
    }

    void prepared(Report.Prepared report) {
        if (head.step instanceof Step.Preparing step && step.errand().equals(report.errand()) && !putOff()) {
            Snapshot snapshot = requireNonNull(ledger.open(step.run()));
            if (report.refusal() != null) {
                hold(
                        snapshot,
                        new Hold(
                                HoldReason.SCHEMA,
                                report.refusal() + " Then s"
                                        + new Wording(books.table.name(), snapshot.run).resendOrDiscard()));
                return;
            }
            books.setCatalog(step.errand().catalog());
            head.schemaIds = report.schemaIds();
            accept(snapshot);
        }
    }

    private void hold(Snapshot snapshot, Hold hold) {
        ledger.hold(snapshot, hold, books.now);
        finishJob();
        recountIfComplete(snapshot);
    }

    /** Has a short snapshot counted again once enough records have come for it to be whole. */
    void recountIfComplete(Snapshot snapshot) {
        if (snapshot.reason == HoldReason.SHORT && snapshot.sealedBy().counted() && snapshot.seen > snapshot.counted) {
            Control.Manifest manifest = snapshot.sealedBy();
            long expected = Math.max(
                    Objects.requireNonNullElse(manifest.rows(), 0L),
                    Objects.requireNonNullElse(manifest.records(), 0L));
            if (snapshot.seen >= expected && !books.jobs.runs().contains(snapshot.run)) {
                books.schedule(Job.Reason.RECOUNT, snapshot);
            }
        }
    }

    private void accept(Snapshot snapshot) {
        if (snapshot.kind == SnapshotKind.IMPORT) {
            supersede(snapshot);
        }
        if (snapshot.full()) {
            String by = "Replaced by a later full snapshot of its date.";
            for (Snapshot earlier : ledger.acceptedOn(snapshot.date())) {
                if (earlier.order < snapshot.order) {
                    ledger.move(earlier, SnapshotState.REPLACED, by, books.now);
                }
            }
            for (Snapshot held : ledger.open()) {
                if (held != snapshot
                        && held.state == SnapshotState.HELD
                        && held.date().equals(snapshot.date())
                        && held.order < snapshot.order) {
                    drop(held, SnapshotState.REPLACED, by);
                }
            }
        }
        snapshot.change = head.changes + 1;
        snapshot.heard = ++head.lastOrder;
        close(snapshot, SnapshotState.APPLYING, null);
        apply(snapshot, editOf(snapshot));
        finishJob();
    }

    /** An import takes the place of an earlier one, and of whatever is unfinished up to its date. */
    private void supersede(Snapshot imported) {
        ledger.imported()
                .ifPresent(earlier ->
                        ledger.move(earlier, SnapshotState.REPLACED, "Replaced by a later import.", books.now));
        ledger.open().stream()
                .filter(other -> other != imported && !other.date().isAfter(imported.date()))
                .forEach(other -> books.schedule(Job.Reason.SUPERSEDED, other));
    }

    /** Has the partitions write some chain rows again. */
    void repair(List<String> keys) {
        books.output.multicast(
                new Command.Repair(beginChange(null), keys, Meaning.of(books.table, books.catalog()), head.schemaIds));
    }

    void retract(LocalDate date, long offset) {
        for (Snapshot snapshot : ledger.acceptedOn(date)) {
            snapshot.decisionOffset = offset;
            ledger.move(snapshot, SnapshotState.RETRACTED, null, books.now);
        }
        apply(null, edit(Edit.Kind.RETRACT, date, 0));
    }

    private void apply(@Nullable Snapshot snapshot, Edit edit) {

        Meaning meaning = Meaning.of(books.table, books.catalog());
        books.output.multicast(new Command.Apply(
                beginChange(snapshot),
                snapshot == null ? null : snapshot.run,
                edit,
                ledger.lastAcceptedDate(),
                meaning,
                head.schemaIds));
    }

    private long beginChange(@Nullable Snapshot snapshot) {
        head.applications.put(
                ++head.changes, new Application(snapshot == null ? null : snapshot.id, books.partitions, 0, 0));
        return head.changes;
    }

    private void drop(Snapshot snapshot, SnapshotState state, String why) {
        books.output.multicast(new Command.Drop(snapshot.run));
        snapshot.opened = 0;
        snapshot.closed = 0;
        close(snapshot, state, why);
    }

    /** Ends a snapshot's taking of rows. Those that came after its last count begin the run's next one. */
    private void close(Snapshot snapshot, SnapshotState state, @Nullable String detail) {
        long later = snapshot.seen - snapshot.counted;
        snapshot.seen = snapshot.counted;
        ledger.move(snapshot, state, detail, books.now);
        if (later > 0) {
            books.newSnapshot(snapshot.run, later);
        }
    }

    private Edit editOf(Snapshot snapshot) {
        Edit.Kind kind = switch (requireNonNull(snapshot.kind)) {
            case FULL -> Edit.Kind.FULL;
            case DELTA -> Edit.Kind.DELTA;
            case IMPORT -> Edit.Kind.IMPORT;
        };
        return edit(kind, snapshot.date(), snapshot.order);
    }

    private Edit edit(Edit.Kind kind, LocalDate date, long order) {
        long nextFull = ledger.after(date, Snapshot::full)
                .map(next -> next.date().toEpochDay())
                .orElse(Edit.NONE);
        return new Edit(kind, date.toEpochDay(), order, nextFull);
    }

    private void finishJob() {
        head.step = null;
        books.jobs.finishFirst();
    }
}
