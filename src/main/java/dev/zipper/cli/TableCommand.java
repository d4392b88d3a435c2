package dev.zipper.cli;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import picocli.CommandLine.Parameters;

/** A command about one table of the configuration. */
abstract class TableCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "A table of the configuration.")
    private String name;

    abstract int run(Settings settings, TableSettings table);

    @Override
    final int run() {
        Settings settings = readSettings();
        return run(settings, settings.table(name));
    }
}
