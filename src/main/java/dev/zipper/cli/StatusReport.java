package dev.zipper.cli;

import dev.zipper.cli.RowWriter.Heading;
import dev.zipper.cli.RowWriter.Kind;
import dev.zipper.client.TableStatus;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.sink.SinkStatus;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of {@code status}. */
final class StatusReport {
    private static final int LATEST = 10;

    private StatusReport() {}

    static void text(PrintWriter out, List<TableStatus> tables, boolean all) {
        for (int i = 0; i < tables.size(); i++) {
            TableStatus table = tables.get(i);
            if (i > 0) {
                out.println();
            }
            out.println("%s: processor %s%s"
                    .formatted(table.table(), table.served() ? "running" : "not running", sink(table.sink())));
            table.faults().forEach(fault -> out.print(TerminalText.lines(fault).indent(2)));
            ledger(out, table, all);
            table.held().forEach(entry -> out.printf("%n%s%n", Outcomes.describe(entry)));
        }
    }

    private static String sink(@Nullable SinkStatus sink) {
        return sink == null ? "" : "; sink " + sink;
    }

    private static void ledger(PrintWriter out, TableStatus status, boolean all) {
        List<LedgerEntry> entries = status.ledger();
        if (entries.isEmpty()) {
            out.println("No snapshots yet.");
            return;
        }
        RowWriter table = new TextTable(out, headings("date", "run", "kind", "state"));
        int hidden = 0;
        for (int i = 0; i < entries.size(); i++) {
            LedgerEntry entry = entries.get(i);

            if (all || !status.finished(entry) || i >= entries.size() - LATEST) {
                table.row(cells(
                        entry,
                        entry.date().toString(),
                        Objects.requireNonNullElse(entry.run(), ""),
                        entry.kind() == null ? "" : entry.kind().spelling(),
                        entry.label()));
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
