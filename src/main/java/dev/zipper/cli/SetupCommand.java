package dev.zipper.cli;

import dev.zipper.config.Settings;
import dev.zipper.setup.Setup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "setup",
        header = "Creates the topics, warehouse tables and sinks that are missing.",
        description = "It is safe to run again. 'zipper local' runs it by itself.",
        footer = {"  zipper setup -c production.yaml", "  zipper setup --print"})
final class SetupCommand extends Subcommand {
    @Option(names = "--print", description = "Only shows them, with secrets masked. No service has to be up.")
    private boolean print;

    @Override
    int run() {
        Settings settings = readSettings();
        Setup setup = new Setup(settings);
        if (print) {
            out().println(setup.print().stripTrailing());
        } else {
            setup.run();
            settings.tables().forEach(table -> out().println(table.name() + " is set up"));
        }
        return DONE;
    }
}
