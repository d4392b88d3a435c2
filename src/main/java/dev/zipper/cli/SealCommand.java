package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "seal",
        header = "Writes the manifest for rows that something else has published.",
        description = "Run it once Kafka has acknowledged every row. It waits until the snapshot is loaded or held.",
        footer = "  zipper seal account --date 2016-11-02 --rows 3 --run try-2")
final class SealCommand extends ChangeCommand {
    @Mixin
    private SnapshotDate snapshot;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "How many distinct keys were sent. With any other number the snapshot is held.")
    private @Nullable Long rows;

    @Option(
            names = "--run",
            paramLabel = "R",
            converter = Arguments.RunName.class,
            description = "The rows' zipper.run header, if they have one.")
    private String run = "";

    @Option(names = "--delta", description = "The rows list only some keys; the others stay as they are.")
    private boolean delta;

    @Override
    int run(Settings settings, TableSettings table) {
        Control.Manifest manifest =
                new Control.Manifest(new Run(snapshot.date, run), rows, null, delta ? SnapshotKind.DELTA : null);
        try (Operator operator = operator(settings, table)) {
            return report(table, snapshot.date, operator.seal(manifest));
        }
    }
}
