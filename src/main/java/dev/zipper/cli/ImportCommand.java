package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.client.Published;
import dev.zipper.column.ChainShape;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.past.Past;
import dev.zipper.past.PastOptions;
import dev.zipper.source.Query;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "import",
        header = "Adopts an existing history table as the table's past.",
        description =
                "Drops empty versions, merges duplicates and equal neighbours, and lists overlaps. An end that is NULL or after --through is open. Snapshots of that date or earlier are refused afterwards. It can be run again, and then takes the place of the earlier import.",
        footer = {
            "  zipper import account --through 2016-10-31 --interval closed --dry-run \\",
            "    --begin-column start_dt --end-column end_dt \\",
            "    --from 'jdbc:postgresql://db/dw?user=etl&password=$${env:PASSWORD}' \\",
            "    --query 'SELECT acid, balance, start_dt, end_dt FROM account_his'"
        })
final class ImportCommand extends ChangeCommand {
    @Mixin
    private QueryOptions database;

    @Option(
            names = "--through",
            required = true,
            paramLabel = "D",
            description = "The last date that the source has had.")
    private LocalDate through;

    @Option(names = "--begin-column", paramLabel = "COLUMN", description = "The source's (default: the table's).")
    private @Nullable String beginColumn;

    @Option(names = "--end-column", paramLabel = "COLUMN", description = "The source's (default: the table's).")
    private @Nullable String endColumn;

    @Option(
            names = "--interval",
            paramLabel = "KIND",
            description =
                    "closed if a version ends on its last day, half-open if on the day after (default: the table's, unless the source looks like the other).")
    private @Nullable String interval;

    @Option(names = "--overlaps", paramLabel = "RULE", description = "refuse (the default), or later-wins.")
    private String overlaps = "refuse";

    @Option(names = "--dry-run", description = "Only reports. It needs no service but the source.")
    private boolean dryRun;

    @Override
    int run(Settings settings, TableSettings table) {
        ChainShape shape = table.table().shape();
        PastOptions options = new PastOptions(
                Objects.requireNonNullElse(beginColumn, shape.beginColumn()),
                Objects.requireNonNullElse(endColumn, shape.endColumn()),
                interval == null
                        ? shape.closedInterval()
                        : Arguments.isSecond("--interval", interval, "half-open", "closed"),
                interval != null,
                Arguments.isSecond("--overlaps", overlaps, "refuse", "later-wins"),
                through);
        try (Operator operator = dryRun ? null : operator(settings, table)) {
            if (operator != null) {
                operator.requireReady();
            }
            Optional<Published> published = adopt(settings, table, options);
            return operator == null
                    ? DONE
                    : Outcomes.reportEach(
                            out(), err(), operator, table, published.stream().toList());
        }
    }

    private Optional<Published> adopt(Settings settings, TableSettings table, PastOptions options) {
        try (Query query = database.connect();
                Past past = new Past(query, database.sql, table, options)) {
            try (ProgressDisplay display = new ProgressDisplay(err())) {
                past.read(display, survey -> {
                    display.close();
                    survey.lines().forEach(line -> out().println(TerminalText.line(line)));
                    out().flush();
                });
            }
            if (dryRun) {
                progress("This was a dry run: nothing was imported.");
                return Optional.empty();
            }
            try (ProgressDisplay display = new ProgressDisplay(err())) {
                return Optional.of(past.publish(settings, display));
            }
        }
    }
}
