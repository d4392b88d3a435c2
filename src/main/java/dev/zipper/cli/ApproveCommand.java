package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.SnapshotKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "approve",
        header = "Accepts a held snapshot.",
        description =
                "Waives the reason that 'zipper status' shows, and no other: the snapshot may be held again for the next.",
        footer = {
            "  zipper approve account --date 2016-11-03",
            "  zipper approve account --date 2016-11-03 --run try-2 --delta"
        })
final class ApproveCommand extends ChangeCommand {
    @Mixin
    private SnapshotDate snapshot;

    @Option(
            names = "--run",
            paramLabel = "R",
            converter = Arguments.RunName.class,
            description = "Its run, if the date has several held; '' is the snapshot without one.")
    private @Nullable String run;

    @Option(names = "--delta", description = "Applies it as a delta: the keys that it lacks stay as they are.")
    private boolean delta;

    @Option(names = "--full", description = "Applies it as a full snapshot: the keys that it lacks are closed.")
    private boolean full;

    @Override
    int run(Settings settings, TableSettings table) {
        SnapshotKind kind = kind();
        try (Operator operator = operator(settings, table)) {
            return report(table, snapshot.date, operator.approve(snapshot.date, run, kind));
        }
    }

    private @Nullable SnapshotKind kind() {
        if (delta && full) {
            throw Problem.badInput("Give --delta or --full, not both.");
        }
        if (delta) {
            return SnapshotKind.DELTA;
        }
        return full ? SnapshotKind.FULL : null;
    }
}
