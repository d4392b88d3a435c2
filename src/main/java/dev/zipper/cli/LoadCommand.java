package dev.zipper.cli;

import dev.zipper.client.Loader;
import dev.zipper.client.Operator;
import dev.zipper.client.Published;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        header = "Publishes files as snapshots, and waits until the warehouse has them.",
        description = "Reads CSV and TSV, also gzipped, as files or folders. A date comes from --date, else from the"
                + " table's date-column, else from the path. Files of one date are one snapshot. Dates go oldest first;"
                + " a held one does not stop the rest, and the exit status is then 3.",
        footer = {
            "  zipper load account exports/account-2016-11-*.csv",
            "  zipper load account fixes.csv --date 2016-11-02 --delta"
        })
final class LoadCommand extends ChangeCommand {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH", description = "Files, or folders of them.")
    private List<Path> paths;

    @Option(names = "--date", paramLabel = "D", description = "The date of all the rows, such as 2016-11-02.")
    private @Nullable LocalDate date;

    @Option(names = "--delta", description = "The files list only some keys; the others stay as they are.")
    private boolean delta;

    @Override
    int run(Settings settings, TableSettings table) {
        Loader loader = new Loader(settings, table);
        loader.check(paths, date);
        try (Operator operator = operator(settings, table)) {
            operator.requireReady();
            List<Published> snapshots = loader.load(paths, date, delta, new LoadLines(this::progress));
            return Outcomes.reportEach(out(), err(), operator, table, snapshots);
        }
    }
}
