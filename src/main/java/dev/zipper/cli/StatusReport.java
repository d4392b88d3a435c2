package dev.zipper.cli;

import dev.zipper.cli.RowWriter.Heading;
import dev.zipper.cli.RowWriter.Kind;
import dev.zipper.client.TableStatus;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.sink.SinkStatus;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of {@code status}. */
final class StatusReport {
    private static final int LATEST = 10;

    private StatusReport() {}

    static void json(PrintWriter out, List<TableStatus> tables) {
        RowWriter json = new JsonArray(out, headings("table", "date", "run", "state", "reason", "detail"));
        tables.stream()
                .flatMap(table -> table.ledger().stream())
                .sorted(Comparator.comparing(LedgerEntry::date))
                .forEach(entry -> json.row(cells(
                        entry,
                        entry.table(),
                        entry.date().toString(),
                        entry.run(),
                        entry.state().spelling(),
                        entry.reason() == null ? null : entry.reason().spelling(),
                        entry.detail())));
        json.finish();
    }

    /** An accepted snapshot is finished once it has the state {@code last}. */
    static void text(PrintWriter out, List<TableStatus> tables, SnapshotState last, boolean all) {
        for (int i = 0; i < tables.size(); i++) {
            TableStatus table = tables.get(i);
            if (i > 0) {
                out.println();
            }
            out.println("%s: processor %s%s"
                    .formatted(table.table(), table.served() ? "running" : "not running", sink(table.sink())));
            faults(table).forEach(fault -> out.print(TerminalText.lines(fault).indent(2)));
            ledger(out, table.ledger(), last, all);
            table.held().forEach(entry -> out.printf("%n%s%n", Outcomes.describe(entry)));
        }
    }

    /** What is wrong with a table, besides its holds. */
    static List<String> faults(TableStatus table) {
        return Stream.of(
                        labelled("", table.problem()),
                        labelled("Stopped: ", table.summary().stopped()),
                        labelled("Stuck, and trying again: ", table.summary().trouble()),
                        labelled(
                                "The sink has failed: ",
                                table.sink() == null ? null : table.sink().error()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> labelled(String label, @Nullable String fault) {
        return Optional.ofNullable(fault).map(label::concat);
    }

    private static String sink(@Nullable SinkStatus sink) {
        return sink == null
                ? ""
                : "; sink %s, lag %,d".formatted(sink.state().name().toLowerCase(Locale.ROOT), sink.lag());
    }

    private static void ledger(PrintWriter out, List<LedgerEntry> entries, SnapshotState last, boolean all) {
        if (entries.isEmpty()) {
            out.println("No snapshots yet.");
            return;
        }
        RowWriter table = new TextTable(out, headings("date", "run", "kind", "state"));
        int hidden = 0;
        for (int i = 0; i < entries.size(); i++) {
            LedgerEntry entry = entries.get(i);
            boolean finished = entry.state().ended() || entry.state() == last;
            if (all || !finished || i >= entries.size() - LATEST) {
                table.row(cells(
                        entry,
                        entry.date().toString(),
                        Objects.requireNonNullElse(entry.run(), ""),
                        entry.kind() == null ? "" : entry.kind().spelling(),
                        Outcomes.state(entry)));
            } else {
                hidden++;
            }
        }
        table.finish();
        if (hidden > 0) {
            out.println("Not shown: %s; --all lists them.".formatted(Outcomes.count(hidden, "earlier snapshot")));
        }
    }

    /** These columns of text, and then the counts. */
    private static List<Heading> headings(String... names) {
        return Stream.concat(
                        Stream.of(names).map(name -> new Heading(name, Kind.TEXT)),
                        Stream.of("rows", "opened", "closed").map(name -> new Heading(name, Kind.NUMBER)))
                .toList();
    }

    private static List<@Nullable String> cells(LedgerEntry entry, @Nullable String... texts) {
        return Stream.concat(
                        Arrays.stream(texts),
                        Stream.of(entry.rows(), entry.opened(), entry.closed()).map(String::valueOf))
                .toList();
    }
}
