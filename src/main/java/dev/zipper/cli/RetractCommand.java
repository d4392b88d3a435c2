package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "retract",
        header = "Takes an accepted date out of the history.",
        description =
                "The chain becomes what it would be had nothing come for that date. Other dates keep their contents.",
        footer = "  zipper retract account --date 2016-11-03")
final class RetractCommand extends ChangeCommand {
    @Option(names = "--date", required = true, paramLabel = "D", description = "The date, such as 2016-11-02.")
    private LocalDate date;

    @Override
    int run(Settings settings, TableSettings table) {
        try (Operator operator = operator(settings, table)) {
            operator.retract(date);
        }
        out().println(table.name() + " " + date + (waits() ? " retracted" : " sent"));
        return DONE;
    }
}
