package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.client.Patience;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.export.Export;
import dev.zipper.export.ExportFormat;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        header = "Writes the chain as a file, for Hive and other warehouses without a sink.",
        description =
                "Reads the chain topic, and needs no warehouse. The file holds one state of the chain, and takes the place of the last export in that folder. With ORC, it adds the HiveQL that creates the transactional table and refreshes it.",
        footer = "  zipper export account --format orc --out exports/account")
final class ExportCommand extends TableCommand {
    @Option(names = "--format", required = true, paramLabel = "F", description = "orc, parquet or csv.")
    private ExportFormat format;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A folder for this table alone.")
    private Path dir;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Stops waiting for changes that are under way after this long.")
    private @Nullable Duration timeout;

    @Override
    int run(Settings settings, TableSettings table) {
        Export.Result result;
        try (Operator operator = new Operator(settings, table, new Patience(true, timeout, this::progress));
                ProgressDisplay display = new ProgressDisplay(err())) {
            result = new Export(settings, table, operator, display).to(dir, format);
        }
        progress("Exported %s of %s.".formatted(Outcomes.count(result.versions(), "version"), table.name()));
        result.files().forEach(out()::println);
        return DONE;
    }
}
