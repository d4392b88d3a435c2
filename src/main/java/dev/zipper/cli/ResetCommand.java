package dev.zipper.cli;

import dev.zipper.client.Operator;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reset",
        header = "Starts a table over, and deletes its history for good.",
        description = "Empties the table's state, ledger, chain and warehouse table. Rows that were published before"
                + " are never read again. It needs a processor but no sink, and waits even with --no-wait.",
        footer = "  zipper reset account --yes")
final class ResetCommand extends ChangeCommand {
    @Option(names = "--yes", description = "Confirms it.")
    private boolean confirmed;

    @Override
    int run(Settings settings, TableSettings table) {
        if (!confirmed) {
            throw Problem.badInput(
                    "This would delete all the history of '%s' for good, in Kafka and in %s. If you mean that, add --yes."
                            .formatted(table.name(), table.table().shape().target()));
        }
        try (Operator operator = operator(settings, table)) {
            operator.reset();
        }
        out().println(table.name() + " reset");
        return DONE;
    }
}
