package dev.zipper.bench;

import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Topics;
import dev.zipper.registry.RegistryClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Gives days to one table of a running Zipper, and times them. */
final class ZipperTable implements AutoCloseable {
    /** The seconds until the day was in the chain topic and until it was in the warehouse, and where they went. */
    record Timing(double applied, double loaded, String detail) {}

    /** Does what is timed, up to the moment at which the warehouse shows it. */
    private interface Action {
        void run(LedgerWatch ledger) throws Exception;
    }

    private final Scope scope;
    private final ZipperStack stack;
    private final String name;
    private final Topics topics;
    private final Plan plan;
    private final Recorder recorder;
    private final Feed feed;
    private final KafkaProducer<byte[], byte[]> control;
    private long start;
    private double applied;
    private @Nullable LedgerEntry last;

    ZipperTable(Scope scope, ZipperStack stack, String name, Plan plan, Recorder recorder) {
        this.scope = scope;
        this.stack = stack;
        this.name = name;
        this.plan = plan;
        this.recorder = recorder;
        topics = stack.settings().table(name).topics();
        feed = new Feed(stack.settings(), topics.snapshots(), stack.dir());
        control = new Clients(stack.settings()).producer(Map.of(ProducerConfig.LINGER_MS_CONFIG, 0));
        var _ = control.partitionsFor(topics.control());
    }

    /** From the commit that makes the rows visible, which the manifest follows at once. */
    Timing publish(Contestant who, Day day) throws Exception {
        int schemaId =
                new RegistryClient(stack.settings().registry()).register(topics.snapshots() + "-value", day.schema());
        long rows = feed.write(day, schemaId, who != Contestant.UNALIGNED);
        SnapshotKind kind = day.workload().isDelta(day.number()) ? SnapshotKind.DELTA : null;
        return time(who, day, ledger -> {
            feed.release();
            send(new Control.Manifest(new Run(day.date(), ""), rows, null, kind));
            if (day.workload().shape == Shape.CRASH && who == Contestant.STEADY) {
                ledger.await(SnapshotState.RECEIVING);
                stack.serve().crash();
            }
            ledger.await(SnapshotState.APPLIED);
            applied = Progress.secondsSince(start);
            awaitEnd(ledger);
        });
    }

    /** From the start of {@code zipper load} to its exit. */
    Timing load(Contestant who, Day day) throws Exception {
        Files.writeString(
                stack.scratch().resolve(ZipperStack.SCHEMA_FILE), day.schema().toString());
        try (Input input = Input.write(who, day, stack)) {
            List<String> arguments = new ArrayList<>(input.arguments());
            if (day.workload().isDelta(day.number())) {
                arguments.add("--delta");
            }
            return time(who, day, ledger -> {
                command("load", day, arguments);
                awaitEnd(ledger);
            });
        }
    }

    /** It must find the table sound. */
    Timing verify(Day day) throws Exception {
        return time(Contestant.VERIFY, day, ledger -> command("verify", day, List.of()));
    }

    Timing export(Contestant who, Day day) throws Exception {
        Path out = stack.scratch().resolve(who.toString());
        try {
            return time(
                    who,
                    day,
                    _ -> command(
                            "export",
                            day,
                            List.of("--format", who.toString().replace("export-", ""), "--out", out.toString())));
        } finally {
            FileUtils.deleteDirectory(out.toFile());
        }
    }

    /** Until a history of two versions a key is in the chain topic. Each of the day's rows is one of them. */
    Timing adopt(Day day) throws Exception {
        String columns = new Merge(day).columns(column -> column.name().equals("id") ? "id / 2 AS id" : column.name());
        String sql = "SELECT " + columns
                + ", DATE '2019-01-01' + (id & 1)::int AS begindt, CASE WHEN id & 1 = 0 THEN DATE '2019-01-02' END AS enddt FROM %s";
        try (Input input = Input.query(day, stack, sql, "--through", day.date().toString(), "--no-wait")) {
            return time(Contestant.IMPORT, day, ledger -> {
                command("import", day, input.arguments());
                Workload.check(
                        "Zipper's import",
                        day.number(),
                        (long) day.workload().rows,
                        ledger.await(SnapshotState.APPLIED).opened());
            });
        }
    }

    private void command(String verb, Day day, List<String> arguments) throws Exception {
        ProcessBuilder command =
                stack.launcher().command(recorder.options(verb + "-command-" + day.date()), verb, name);
        command.command().addAll(arguments);
        int status = scope.start(command).waitFor();
        if (status != 0) {
            throw Problem.failed("zipper %s has ended with status %d, for the reason above.".formatted(verb, status));
        }
    }

    Timing retract(Day day) throws Exception {
        return time(Contestant.STEADY, day, ledger -> ledger.awaitLoaded(send(new Control.Retract(day.date()))));
    }

    /** Compares the versions that begin and end on a day in the warehouse with the truth; without one, the ledger's counts. */
    void check(int day, Outcome expected) throws SQLException {
        if (!plan.warehouse()) {
            Workload.check(
                    "Zipper",
                    day,
                    List.of(expected.opened(), expected.closed()),
                    List.of(last.opened(), last.closed()));
            return;
        }
        try (Connection warehouse = stack.connect()) {
            Workload.check("Zipper", day, expected, Outcome.query(warehouse, name + "_hs", Workload.date(day)));
        }
    }

    @Override
    public void close() {
        feed.close();
        control.close(Duration.ZERO);
    }

    private void awaitEnd(LedgerWatch ledger) {
        last = ledger.await(plan.warehouse() ? SnapshotState.LOADED : SnapshotState.APPLIED);
    }

    private Timing time(Contestant who, Day day, Action action) throws Exception {
        Timing timing;
        try (LedgerWatch ledger = new LedgerWatch(stack, topics, day.date());
                AutoCloseable recording = recorder.record(stack.serve(), who + "-" + day.date())) {
            plan.settle();
            double service = stack.serve().cpuSeconds();
            double services = Serve.cpuSeconds(ProcessHandle.current());
            Instant began = Instant.now();
            start = System.nanoTime();
            action.run(ledger);
            timing = new Timing(
                    applied,
                    Progress.secondsSince(start),
                    ledger.split(began)
                            + String.format(
                                    Locale.ROOT,
                                    "; CPU: serve %.1f s, broker and sink %.1f s",
                                    stack.serve().cpuSeconds() - service,
                                    Serve.cpuSeconds(ProcessHandle.current()) - services));
        }
        feed.purge();
        return timing;
    }

    private long send(Control message) throws Exception {
        return control.send(new ProducerRecord<>(topics.control(), 0, null, ControlJson.write(message)))
                .get()
                .offset();
    }
}
