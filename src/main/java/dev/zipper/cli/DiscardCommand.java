package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "discard",
        header = "Drops a snapshot that is held or still receiving.",
        description = "The history stays as it is. For a date that is accepted, see 'zipper retract'.",
        footer = "  zipper discard account --date 2016-11-03")
final class DiscardCommand extends ChangeCommand {
    @Mixin
    private SnapshotDate snapshot;

    @Option(
            names = "--run",
            paramLabel = "R",
            converter = Arguments.RunName.class,
            description = "Its run, if the date has several; '' is the snapshot without one.")
    private @Nullable String run;

    @Override
    int run(Settings settings, TableSettings table) {
        try (Operator operator = operator(settings, table)) {
            report(table, snapshot.date, operator.discard(snapshot.date, run));
            return DONE;
        }
    }
}
