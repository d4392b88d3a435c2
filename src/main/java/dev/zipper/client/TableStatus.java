package dev.zipper.client;

import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.sink.SinkStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table is doing.
 *
 * @param ledger oldest date first
 * @param served whether a processor runs for it
 * @param sink null without a warehouse, and when there is a problem
 * @param problem why a part of this could not be found out
 */
public record TableStatus(
        String table,
        List<LedgerEntry> ledger,
        Summary summary,
        boolean served,
        boolean hasWarehouse,
        @Nullable SinkStatus sink,
        @Nullable String problem) {

    public List<LedgerEntry> held() {
        return ledger.stream()
                .filter(entry -> entry.state() == SnapshotState.HELD)
                .toList();
    }

    /** Whether nothing more will happen to a snapshot, unless someone asks for it. */
    public boolean finished(LedgerEntry entry) {
        return entry.state().ended() || isLoaded(entry);
    }

    /** Without a warehouse, the last date that is applied. */
    public Optional<LocalDate> lastLoaded() {
        return ledger.reversed().stream().filter(this::isLoaded).findFirst().map(LedgerEntry::date);
    }

    /** What is wrong with it, besides its holds. */
    public List<String> faults() {
        return Stream.of(
                        labelled("", problem),
                        labelled("Stopped: ", summary.stopped()),
                        labelled("Stuck, and trying again: ", summary.trouble()),
                        labelled("The sink has failed: ", sink == null ? null : sink.error()))
                .flatMap(Optional::stream)
                .toList();
    }

    public boolean failed() {
        return problem != null
                || summary.stopped() != null
                || (sink != null && sink.state() == SinkStatus.State.FAILED);
    }

    private boolean isLoaded(LedgerEntry entry) {
        return entry.state() == (hasWarehouse ? SnapshotState.LOADED : SnapshotState.APPLIED);
    }

    private static Optional<String> labelled(String label, @Nullable String fault) {
        return Optional.ofNullable(fault).map(label::concat);
    }
}
