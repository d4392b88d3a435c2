package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.client.Published;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What became of snapshots, in words and as an exit status. */
final class Outcomes {
    private Outcomes() {}

    /** Waits for each snapshot in turn. One that is held or refused does not hide those after it. */
    static int reportEach(
            PrintWriter out, PrintWriter err, Operator operator, TableSettings table, List<Published> snapshots) {
        int status = Subcommand.DONE;
        for (Published snapshot : snapshots) {
            int one;
            try {
                one = report(
                        out, table, snapshot.run().date(), operator.outcome(snapshot.run(), snapshot.controlOffset()));
            } catch (Problem e) {
                if (e.exit() != Problem.Exit.BAD_INPUT) {
                    throw e;
                }
                one = Failures.report(e, err);
            }
            status = Math.max(status, one);
        }
        return status;
    }

    /** An outcome that is empty was not waited for. */
    static int report(PrintWriter out, TableSettings table, LocalDate date, Optional<LedgerEntry> outcome) {
        out.println(outcome.map(Outcomes::describe).orElseGet(() -> table.name() + " " + date + " sent"));
        out.flush();
        return outcome.map(Outcomes::status).orElse(Subcommand.DONE);
    }

    static String describe(LedgerEntry entry) {
        String line = "%s %s %s".formatted(entry.table(), entry.date(), entry.label());
        if (entry.state().accepted()) {
            return "%s: %s, %s opened, %,d closed"
                    .formatted(line, count(entry.rows(), "row"), count(entry.opened(), "version"), entry.closed());
        }
        if (entry.state() == SnapshotState.HELD) {
            line += ": %s, would open %s and close %,d"
                    .formatted(count(entry.rows(), "row"), count(entry.opened(), "version"), entry.closed());
        }
        return entry.detail() == null
                ? line
                : line
                        + System.lineSeparator()
                        + TerminalText.lines(entry.detail()).indent(2).stripTrailing();
    }

    static String count(long number, String noun) {
        return "%,d %s%s".formatted(number, noun, number == 1 ? "" : "s");
    }

    private static int status(LedgerEntry entry) {
        if (entry.state().accepted()) {
            return Subcommand.DONE;
        }
        return (entry.state() == SnapshotState.HELD ? Problem.Exit.HELD : Problem.Exit.FAILED).status();
    }
}
