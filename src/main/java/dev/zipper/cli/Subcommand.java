package dev.zipper.cli;

import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: the configuration, and the two streams. */
@Command(sortOptions = false, sortSynopsis = false, footerHeading = "%nExample:%n")
abstract class Subcommand implements Callable<Integer> {
    static final int DONE = 0;

    @ParentCommand
    private Zipper zipper;

    @Spec
    private CommandSpec spec;

    /** Does the command's work, and gives its exit status. */
    abstract int run();

    @Override
    public final Integer call() {
        try {
            return run();
        } finally {
            out().flush();
        }
    }

    final Path configuration() {
        return zipper.config;
    }

    final Settings readSettings() {
        return SettingsFile.read(configuration());
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    final void progress(String line) {
        err().println(TerminalText.lines(line));
    }
}
