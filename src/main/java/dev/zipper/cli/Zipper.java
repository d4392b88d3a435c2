package dev.zipper.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.net.HostAndPort;
import dev.zipper.export.ExportFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The program. Results go to standard output; progress, logs and errors go to standard error. */
@Command(
        name = "zipper",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Zipper.Version.class,
        description = "Turns snapshots of a table into a zipper table (SCD type 2).",
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            LocalCommand.class,
            SetupCommand.class,
            ServeCommand.class,
            LoadCommand.class,
            ImportCommand.class,
            SealCommand.class,
            WaitCommand.class,
            StatusCommand.class,
            ChainCommand.class,
            VerifyCommand.class,
            ExportCommand.class,
            ApproveCommand.class,
            DiscardCommand.class,
            RetractCommand.class,
            ResetCommand.class,
            CompletionCommand.class
        },
        footer = {
            "%nExit status: 0 done, 1 failed, 2 bad usage, configuration or input, 3 held,",
            "4 timed out.",
            "%nExample:",
            "  zipper demo",
            "  zipper load --help"
        })
public final class Zipper {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The configuration (default: zipper.yaml).")
    Path config = Path.of("zipper.yaml");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            return new String[] {
                "zipper "
                        + Resources.toString(Resources.getResource("zipper.version"), UTF_8)
                                .strip()
            };
        }
    }

    private Zipper() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        Logs.install();
        int status = run(
                new PrintWriter(new StandardOutput(), false, UTF_8), new PrintWriter(System.err, true, UTF_8), args);
        // The JVM's exit waits 300 ms for any thread that is in native code, as that of an idle HTTP client is.
        Thread.currentThread().getThreadGroup().interrupt();
        System.exit(status);
    }

    /** Runs a command, and gives its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Zipper())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(LocalDate.class, Arguments::date)
                .registerConverter(Duration.class, Arguments::seconds)
                .registerConverter(Long.class, Arguments::count)
                .registerConverter(HostAndPort.class, Arguments::address)
                .registerConverter(ChainFormat.class, Arguments::format)
                .registerConverter(ExportFormat.class, Arguments::exportFormat)
                .setParameterExceptionHandler((mistake, given) -> Failures.usage(mistake))
                .setExecutionStrategy(parsed -> execute(parsed, err))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, err))
                .execute(args);
    }

    /** Help is printed outside any command, and so past the handler of their failures. */
    private static int execute(CommandLine.ParseResult parsed, PrintWriter err) {
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (StandardOutput.Lost lost) {
            return Failures.report(lost, err);
        }
    }
}
