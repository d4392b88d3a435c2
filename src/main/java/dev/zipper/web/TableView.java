package dev.zipper.web;

import dev.zipper.client.TableStatus;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.sink.SinkStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What the page says of a table.
 *
 * @param mood well, held or failed
 * @param sink empty without a warehouse
 */
record TableView(
        String name,
        String mood,
        String lastLoaded,
        boolean started,
        boolean served,
        String sink,
        boolean sinkRuns,
        List<String> faults,
        List<Hold> holds,
        List<Work> running,
        List<Days.Stretch> stretches) {
    /** A held snapshot, with its detail cut at the commands that it names. */
    record Hold(LedgerEntry entry, List<Words> detail) {}

    record Words(String text, boolean command) {}

    /** A snapshot that is under way. The percentage is empty where there is nothing to measure it by. */
    record Work(LedgerEntry entry, String progress, String percent) {}

    private static final Pattern AROUND_COMMAND = Pattern.compile("`(zipper (?:approve|discard|seal) [^`]*)`");

    static TableView of(TableStatus table, List<Days.Stretch> stretches) {
        SinkStatus sink = table.sink();
        boolean sinkRuns = !table.hasWarehouse() || (sink != null && sink.state() == SinkStatus.State.RUNNING);
        boolean failed = !table.faults().isEmpty() || !table.served() || !sinkRuns;
        return new TableView(
                table.table(),
                failed ? "failed" : table.held().isEmpty() ? "well" : "held",
                table.lastLoaded().map(LocalDate::toString).orElse("none yet"),
                !table.ledger().isEmpty(),
                table.served(),
                sink != null ? sink.toString() : table.hasWarehouse() ? "unknown" : "",
                sinkRuns,
                table.faults(),
                table.held().stream()
                        .map(entry -> new Hold(entry, words(String.valueOf(entry.detail()))))
                        .toList(),
                table.ledger().stream()
                        .filter(entry -> !table.finished(entry) && entry.state() != SnapshotState.HELD)
                        .map(entry -> work(table, entry))
                        .toList(),
                stretches);
    }

    private static List<Words> words(String detail) {
        List<Words> words = new ArrayList<>();
        int from = 0;
        for (MatchResult command : AROUND_COMMAND.matcher(detail).results().toList()) {
            words.add(new Words(detail.substring(from, command.start()), false));
            words.add(new Words(command.group(1), true));
            from = command.end();
        }
        words.add(new Words(detail.substring(from), false));
        return words;
    }

    private static Work work(TableStatus table, LedgerEntry entry) {
        if (entry.state() == SnapshotState.RECEIVING) {
            long usual = table.ledger().reversed().stream()
                    .filter(other -> other.state().accepted())
                    .findFirst()
                    .map(LedgerEntry::rows)
                    .orElse(0L);
            return new Work(
                    entry,
                    "%,d rows so far%s"
                            .formatted(entry.rows(), usual == 0 ? "" : "; the last snapshot had %,d".formatted(usual)),
                    percent(entry.rows(), usual));
        }
        long changes = entry.opened() + entry.closed();
        SinkStatus sink = table.sink();
        return entry.state() == SnapshotState.APPLIED && sink != null
                ? new Work(
                        entry,
                        "the sink has %,d records to write".formatted(sink.lag()),
                        percent(changes - sink.lag(), changes))
                : new Work(
                        entry, "%,d versions to open and %,d to close".formatted(entry.opened(), entry.closed()), "");
    }

    private static String percent(long done, long whole) {
        return whole == 0 ? "" : Integer.toString(Math.clamp(100 * done / whole, 0, 100));
    }
}
