package dev.zipper.cli;

import dev.zipper.audit.Audit;
import dev.zipper.audit.Verdict;
import dev.zipper.client.Operator;
import dev.zipper.client.Patience;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        header = "Audits the warehouse table against the chain and the ledger.",
        description =
                "Finds missing, extra and altered rows, overlaps, and keys with two open versions. Exits with 1 if there is any. It waits for changes that are under way, and sorts in the temporary folder.",
        footer = {"  zipper verify account", "  zipper verify account --repair"})
final class VerifyCommand extends TableCommand {
    @Option(
            names = "--repair",
            description = "Has the rows that differ written again through the sink, and audits once more.")
    private boolean repair;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Stops waiting for the sink after this long.")
    private @Nullable Duration timeout;

    @Override
    int run(Settings settings, TableSettings table) {
        try (Operator operator = new Operator(settings, table, new Patience(true, timeout, this::progress))) {
            boolean sound = audit(settings, table, operator, repair);
            if (!sound && repair) {
                out().println("After the repair:");
                sound = audit(settings, table, operator, false);
            }
            if (!sound) {
                out().flush();
                progress(
                        repair
                                ? "The sink cannot put that right. Empty the warehouse table and run 'zipper setup', which loads the whole chain again."
                                : "To put that right, run 'zipper verify %s --repair'.".formatted(table.name()));
            }
            return sound ? DONE : Problem.Exit.FAILED.status();
        }
    }

    private boolean audit(Settings settings, TableSettings table, Operator operator, boolean repairs) {
        Verdict verdict;
        try (ProgressDisplay display = new ProgressDisplay(err())) {
            verdict = new Audit(settings, table, operator, display).run(repairs).orElse(null);
        }
        if (verdict == null) {
            out().println(table.name() + " has no history yet.");
            return true;
        }
        out().printf(
                        "%s %s: %s in the warehouse, %,d in the chain; %s checked against the ledger%n",
                        table.name(),
                        verdict.sound() ? "is sound" : "differs",
                        Outcomes.count(verdict.inWarehouse(), "version"),
                        verdict.inChain(),
                        Outcomes.count(verdict.dates(), "date"));
        verdict.damage()
                .forEach((damage, found) -> out().printf(
                                "  %s: %,d (%s%s)%n",
                                damage.heading(),
                                found.count(),
                                found.count() > found.samples().size() ? "such as " : "",
                                TerminalText.line(String.join("; ", found.samples()))));
        return verdict.sound();
    }
}
