package dev.zipper.cli;

import dev.zipper.client.Loader;
import dev.zipper.client.Operator;
import dev.zipper.client.Published;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.source.Query;
import dev.zipper.source.Source;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        header = "Publishes files or a query as snapshots, and waits until the warehouse has them.",
        description = "Reads CSV and TSV (also gzipped), Parquet, ORC and Avro, as files or folders."
                + " A date comes from --date, else from the"
                + " table's date-column, else from the path. Files of one date are one snapshot. Dates go oldest first;"
                + " a held one does not stop the rest, and the exit status is then 3.",
        footer = {
            "  zipper load account exports/account-2016-11-*.csv",
            "  zipper load account fixes.csv --date 2016-11-02 --delta",
            "  zipper load account --date 2016-11-02 --query 'SELECT * FROM account' \\",
            "    --from 'jdbc:postgresql://db/bank?user=etl&password=$${env:PASSWORD}'"
        })
final class LoadCommand extends ChangeCommand {
    @Parameters(index = "1..*", arity = "0..*", paramLabel = "PATH", description = "Files, or folders of them.")
    private List<Path> paths = new ArrayList<>();

    @ArgGroup(exclusive = false)
    private @Nullable QueryOptions database;

    @Option(names = "--date", paramLabel = "D", description = "The date of all the rows, such as 2016-11-02.")
    private @Nullable LocalDate date;

    @Option(names = "--delta", description = "The files list only some keys; the others stay as they are.")
    private boolean delta;

    @Override
    int run(Settings settings, TableSettings table) {
        if (paths.isEmpty() == (database == null)) {
            throw Problem.badInput("Name files or folders, or else give --from and --query. Try 'zipper load --help'.");
        }
        if (database == null) {
            return load(settings, table, Source.files(paths, table, date));
        }
        try (Query query = database.connect()) {
            return load(settings, table, List.of(query.run(database.sql, table, date, Map.of())));
        }
    }

    private int load(Settings settings, TableSettings table, List<Source> sources) {
        try (Operator operator = operator(settings, table)) {
            operator.requireReady();
            List<Published> snapshots;
            try (ProgressDisplay display = new ProgressDisplay(err())) {
                snapshots = new Loader(settings, table).load(sources, delta, display);
            }
            return Outcomes.reportEach(out(), err(), operator, table, snapshots);
        }
    }
}
