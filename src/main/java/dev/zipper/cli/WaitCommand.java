package dev.zipper.cli;

import dev.zipper.client.DateWait;
import dev.zipper.client.Patience;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "wait",
        header = "Waits until a date is in the warehouse; a step for schedulers.",
        description = "Follows the date's latest manifest, or awaits one. Exits with 0 when it is loaded, 1 when it has"
                + " ended or a service is down, 3 when it is held and 4 when time is up. A snapshot that is short of"
                + " rows is waited for, since the rest may come.",
        footer = "  zipper wait account --date 2016-11-02 --timeout 3600")
final class WaitCommand extends TableCommand {
    @Mixin
    private SnapshotDate snapshot;

    @Option(
            names = "--run",
            paramLabel = "R",
            converter = Arguments.RunName.class,
            description = "Follows only this run; '' is the snapshot without one.")
    private @Nullable String run;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Stops waiting after this long.")
    private @Nullable Duration timeout;

    @Override
    int run(Settings settings, TableSettings table) {
        try (DateWait wait =
                new DateWait(settings, table, snapshot.date, run, new Patience(true, timeout, this::progress))) {
            return Outcomes.report(out(), table, snapshot.date, Optional.of(wait.outcome()));
        }
    }
}
