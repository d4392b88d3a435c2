package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Summary;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table's history through its control topic, and waits for the outcome: a snapshot that is loaded, held or
 * ended. The outcome is empty when the {@link Patience} does not wait. The processor judges every message; its refusal
 * is thrown as a {@link Problem}. A run that is null is left for the processor to find.
 */
public final class Operator implements AutoCloseable {
    private final Settings settings;
    private final TableSettings table;
    private final Patience patience;
    private final Watch watch;
    private final Ledger ledger;

    public Operator(Settings settings, TableSettings table, Patience patience) {
        this.settings = settings;
        this.table = table;
        this.patience = patience;
        this.watch = new Watch(settings, table, patience, Map.of());
        this.ledger = watch.ledger();
    }

    /** Throws unless a snapshot sent now can reach the warehouse, or nothing is going to wait for that. */
    public void requireReady() {
        requireIfWaiting(Needs.SINK);
    }

    public Optional<LedgerEntry> seal(Control.Manifest manifest) {
        return outcome(manifest.run(), send(manifest, Needs.SINK));
    }

    /** Follows the manifest that was written at an offset. */
    public Optional<LedgerEntry> outcome(Run run, long offset) {
        return follow(offset, Needs.SINK, run.date(), () -> ledger.sealedBy(offset, run.date(), run.name()));
    }

    /** Waives the reason that the ledger shows now, so that one which comes up meanwhile is not waived unseen. */
    public Optional<LedgerEntry> approve(LocalDate date, @Nullable String run, @Nullable SnapshotKind kind) {
        long offset = send(new Control.Approve(date, run, ledger.onlyHold(date, run), kind), Needs.SINK);
        return follow(offset, Needs.SINK, date, () -> ledger.decidedBy(offset, date, run));
    }

    public Optional<LedgerEntry> discard(LocalDate date, @Nullable String run) {
        long offset = send(new Control.Discard(date, run), Needs.WORKING_SERVICE);
        return follow(offset, Needs.WORKING_SERVICE, date, () -> ledger.decidedBy(offset, date, run));
    }

    public void retract(LocalDate date) {
        long offset = send(new Control.Retract(date), Needs.SINK);
        if (patience.waits()) {
            awaitChange(offset, "the retraction of " + table.name() + " " + date);
        }
    }

    /** Returns once the warehouse has the repaired rows. */
    public void repair(List<Control.Repair> repairs) {
        watch.require(Needs.SINK);
        try (Publisher publisher = Publisher.open(new Clients(settings), table.topics())) {
            awaitChange(publisher.write(repairs).getLast(), "the repair of " + table.name());
        }
    }

    /** Returns once every change that has begun is loaded. No service has to be up if that is so already. */
    public Settled loaded() {
        return settled(Summary::loaded, Needs.SINK);
    }

    /** As {@link #loaded}, for the chain topic. */
    public Settled applied() {
        return settled(Summary::applied, Needs.WORKING_SERVICE);
    }

    private Settled settled(ToLongFunction<Summary> done, Needs needs) {
        BooleanSupplier atRest =
                () -> done.applyAsLong(ledger.summary()) >= ledger.summary().changes();
        for (watch.catchUp(); !atRest.getAsBoolean(); watch.catchUp()) {
            watch.until(atRest, needs, () -> "the changes of " + table.name() + " that are under way");
        }
        return new Settled(ledger.summary(), ledger.entries());
    }

    /** A table at a moment when nothing is under way. */
    public record Settled(Summary summary, List<LedgerEntry> ledger) {
        /** Whether nothing has changed the chain between the two moments. A reset takes the columns away. */
        public boolean sameAs(Settled other) {
            return summary.changes() == other.summary.changes()
                    && summary.catalog().equals(other.summary.catalog());
        }
    }

    private void awaitChange(long offset, String awaited) {
        verdict(offset, Needs.SINK, () -> awaited);
        long changes = ledger.summary().changes();
        watch.until(() -> hasLoaded(ledger.summary(), changes), Needs.SINK, () -> awaited);
    }

    /** Always waits, since a snapshot that is sent before the reset is complete may not survive it. */
    public void reset() {
        watch.require(Needs.SERVICE);
        List<TopicPartition> partitions =
                watch.cluster().partitions(List.of(table.topics().snapshots()));
        Map<TopicPartition, Long> ends = watch.cluster().ends(partitions, IsolationLevel.READ_UNCOMMITTED);
        long offset = send(new Control.Reset(partitions.stream().map(ends::get).toList()), Needs.NOTHING);
        verdict(offset, Needs.SERVICE, () -> "the reset of " + table.name());
    }

    private long send(Control control, Needs needs) {
        requireIfWaiting(needs);
        return new ControlWriter(settings, table).write(control);
    }

    private void requireIfWaiting(Needs needs) {
        watch.require(patience.waits() ? needs : Needs.NOTHING);
    }

    private void verdict(long offset, Needs needs, Supplier<String> awaited) {
        watch.untilHandled(offset, needs, awaited);
        ledger.throwIfRefused(offset);
    }

    private Optional<LedgerEntry> follow(
            long offset, Needs needs, LocalDate date, Supplier<Optional<LedgerEntry>> snapshot) {
        if (!patience.waits()) {
            return Optional.empty();
        }
        Supplier<String> awaited = () -> Awaited.snapshot(table, date, snapshot.get());
        verdict(offset, needs, awaited);
        watch.until(
                () -> snapshot.get()
                        .map(entry -> Awaited.settled(entry, settings))
                        .orElse(true),
                needs,
                awaited);
        return Optional.of(snapshot.get()
                .orElseThrow(() -> Problem.failed(
                        "Table '%s': the ledger no longer has the snapshot of %s, since the table was reset meanwhile. Send it again."
                                .formatted(table.name(), date))));
    }

    /** A reset may have taken the count of changes back meanwhile. */
    private static boolean hasLoaded(Summary summary, long changes) {
        return summary.loaded() >= Math.min(changes, summary.changes());
    }

    @Override
    public void close() {
        watch.close();
    }
}
