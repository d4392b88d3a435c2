package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.client.Patience;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.LedgerEntry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that changes a table's history, and waits until the warehouse shows it. */
abstract class ChangeCommand extends TableCommand {
    @Option(names = "--no-wait", order = 90, description = "Returns once Kafka has it, even if no processor runs.")
    private boolean noWait;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 91,
            description = "Stops waiting after this long, with exit status 4.")
    private @Nullable Duration timeout;

    final boolean waits() {
        return !noWait;
    }

    final Operator operator(Settings settings, TableSettings table) {
        return new Operator(settings, table, new Patience(waits(), timeout, this::progress));
    }

    /** Prints what became of a snapshot that was meant to be loaded, and gives the exit status for that. */
    final int report(TableSettings table, LocalDate date, Optional<LedgerEntry> outcome) {
        return Outcomes.report(out(), table, date, outcome);
    }
}
