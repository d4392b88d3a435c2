package dev.zipper.cli;

import dev.zipper.client.SnapshotsJson;
import dev.zipper.client.Statuses;
import dev.zipper.client.TableStatus;
import dev.zipper.config.Settings;
import dev.zipper.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        header = "Shows each table's snapshots, holds, processor and sink.",
        description =
                "Exits with 1 if a sink has failed or cannot be asked, or a table is stopped; else with 3 if anything is held.",
        footer = {"  zipper status", "  zipper status account --json"})
final class StatusCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "One table (default: all of them).")
    private @Nullable String name;

    @Option(names = "--all", description = "Lists every snapshot, not only the latest and the unfinished ones.")
    private boolean all;

    @Option(names = "--json", description = "Prints every snapshot as JSON, oldest first.")
    private boolean json;

    @Override
    int run() {
        Settings settings = readSettings();
        List<TableStatus> tables;
        try (Statuses statuses =
                new Statuses(settings, name == null ? settings.tables() : List.of(settings.table(name)))) {
            tables = statuses.read();
        }
        if (tables.isEmpty()) {
            progress("The configuration has no table.");
        }
        if (json) {
            out().println(SnapshotsJson.of(tables.stream().flatMap(table -> table.ledger().stream())));
            tables.forEach(table -> table.faults().forEach(fault -> progress(table.table() + ": " + fault)));
        } else {
            StatusReport.text(out(), tables, all);
        }
        if (tables.stream().anyMatch(TableStatus::failed)) {
            return Problem.Exit.FAILED.status();
        }
        return tables.stream().allMatch(table -> table.held().isEmpty()) ? DONE : Problem.Exit.HELD.status();
    }
}
