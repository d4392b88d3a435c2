package dev.zipper.bench;

import static dev.zipper.bench.Contestant.CONSUMER;
import static dev.zipper.bench.Contestant.DUCKDB_CSV;
import static dev.zipper.bench.Contestant.DUCKDB_PARQUET;
import static dev.zipper.bench.Contestant.EMPTY_STREAMS;
import static dev.zipper.bench.Contestant.FIRST_LOAD;
import static dev.zipper.bench.Contestant.POSTGRES;
import static dev.zipper.bench.Contestant.STEADY;
import static dev.zipper.bench.Contestant.TEXTBOOK;
import static dev.zipper.bench.Contestant.TEXTBOOK_FIRST_LOAD;

import dev.zipper.problem.Problem;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line. Contests run one after another, each with the machine to itself. */
@Command(
        name = "bench/run",
        sortOptions = false,
        description = "Times Zipper and its alternatives on the same rows. docs/performance.md gives the method.",
        footer = "ZIPPER_OPTS reaches Zipper's JVMs, and TMPDIR says where the data goes.")
public final class Bench implements Callable<Integer> {
    private static final int MIN_ROWS = 2_000;
    private static final int MAX_ROWS = 1_000_000_000;
    private static final int MAX_DAYS = 100;

    @Spec
    private CommandSpec spec;

    @Option(names = "--rows", paramLabel = "N", description = "The table's size (default: ${DEFAULT-VALUE}).")
    private int rows = 10_000_000;

    @Option(names = "--only", paramLabel = "NAME", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private @Nullable Set<Contestant> only;

    @Option(names = "--all", description = "Adds the other formats, import, verify, export and the sinks.")
    private boolean all;

    @Option(names = "--json", description = "Prints the speeds and their ratios as JSON.")
    private boolean json;

    @Option(
            names = "--shape",
            paramLabel = "NAME",
            description = "Times Zipper alone on one of: ${COMPLETION-CANDIDATES}.")
    private Shape shape = Shape.DEFAULT;

    @Option(names = "--days", paramLabel = "N", description = "How many days count (default: ${DEFAULT-VALUE}).")
    private int days = 3;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the rows (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--no-warehouse", description = "Runs Zipper with no sink, until each day is applied.")
    private boolean noWarehouse;

    @Option(
            names = "--keep",
            paramLabel = "DIR",
            description = "Keeps Zipper's table there, so that later runs need no first load.")
    private @Nullable Path keep;

    @Option(
            names = "--jfr",
            paramLabel = "DIR",
            description = "Writes a flight recording of each of Zipper's days there.")
    private @Nullable Path jfr;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this text.")
    @SuppressWarnings("UnusedVariable") // Picocli acts on it.
    private boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Bench()).setExecutionExceptionHandler((failure, command, parsed) -> {
            if (failure instanceof Problem && !Scope.interrupted()) {
                command.getErr().println("bench: " + failure.getMessage());
            } else if (!Scope.interrupted()) {
                throw failure;
            }
            return failure instanceof Problem problem ? problem.exit().status() : 1;
        });
    }

    @Override
    public Integer call() throws Exception {
        Plan plan = plan();
        Progress.say("%,d rows of the shape '%s', seed %d, %d cores", rows, shape, seed, Day.THREADS);
        if (plan.chosen().stream().anyMatch(Contestant::isZipper)) {
            ZipperContest.run(plan, keep, jfr);
        }
        if (plan.has(EMPTY_STREAMS) || plan.has(CONSUMER)) {
            KafkaContest.limits(plan);
        }
        if (plan.has(TEXTBOOK) || plan.has(TEXTBOOK_FIRST_LOAD)) {
            KafkaContest.textbook(plan);
        }
        for (Contestant database : EnumSet.of(POSTGRES, DUCKDB_CSV, DUCKDB_PARQUET)) {
            if (plan.has(database)) {
                DatabaseContest.run(plan, database);
            }
        }
        CommandLine command = spec.commandLine();
        (json ? command.getErr() : command.getOut()).println(plan.results().text());
        if (json) {
            command.getOut().println(plan.results().json());
        }
        return 0;
    }

    private Plan plan() {
        require(rows >= MIN_ROWS && rows <= MAX_ROWS, "--rows must be from %d to %d.".formatted(MIN_ROWS, MAX_ROWS));
        require(days >= 1 && days <= MAX_DAYS, "--days must be from 1 to %d.".formatted(MAX_DAYS));
        Set<Contestant> chosen = only != null
                ? only
                : shape == Shape.DEFAULT ? EnumSet.allOf(Contestant.class) : EnumSet.of(STEADY, FIRST_LOAD);
        if (only == null && !all) {
            chosen.removeIf(Contestant::isExtra);
        }
        if (only == null && Reload.MARIADB_URL == null) {
            chosen.remove(Contestant.SINK_MARIADB);
        }
        require(
                Reload.MARIADB_URL != null || !chosen.contains(Contestant.SINK_MARIADB),
                "sink-mariadb needs a server: run this under .ci/with-mariadb.");
        require(
                shape == Shape.DEFAULT || chosen.stream().allMatch(Contestant::isZipper),
                "--shape is for Zipper alone, but --only names one of its alternatives.");
        require(
                !noWarehouse
                        || (chosen.stream().noneMatch(Contestant::needsWarehouse)
                                && shape != Shape.LATE
                                && shape != Shape.RETRACTION),
                "--no-warehouse needs --only with those of Zipper's contestants that use none, and a shape other than late or retraction.");
        return new Plan(new Workload(shape, rows, seed), chosen, !noWarehouse, days, new Results(rows));
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
