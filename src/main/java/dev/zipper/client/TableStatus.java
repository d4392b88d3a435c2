package dev.zipper.client;

import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.sink.SinkStatus;
import java.util.List;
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
        @Nullable SinkStatus sink,
        @Nullable String problem) {

    public List<LedgerEntry> held() {
        return ledger.stream()
                .filter(entry -> entry.state() == SnapshotState.HELD)
                .toList();
    }

    public boolean failed() {
        return problem != null
                || summary.stopped() != null
                || (sink != null && sink.state() == SinkStatus.State.FAILED);
    }
}
