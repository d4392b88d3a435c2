package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "retract",
        header = "Takes an accepted date out of the history.",
        description =
                "The chain becomes what it would be had nothing come for that date. Other dates keep their contents.",
        footer = "  zipper retract account --date 2016-11-03")
final class RetractCommand extends ChangeCommand {
    @Mixin
    private SnapshotDate snapshot;

    @Override
    int run(Settings settings, TableSettings table) {
        try (Operator operator = operator(settings, table)) {
            operator.retract(snapshot.date);
        }
        out().println(table.name() + " " + snapshot.date + (waits() ? " retracted" : " sent"));
        return DONE;
    }
}
