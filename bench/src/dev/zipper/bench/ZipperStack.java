package dev.zipper.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.LocalStack;
import dev.zipper.local.Loopback;
import dev.zipper.problem.Problem;
import dev.zipper.setup.Setup;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import dev.zipper.testing.TestStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The embedded services in this JVM, on free ports, and {@code zipper serve} in a JVM of its own. */
record ZipperStack(Path dir, Path scratch, Settings settings, Sinks sinks, Launcher launcher, Serve serve) {
    static final String SCHEMA_FILE = "account.avsc";

    private static final Duration START_TIME = Duration.ofMinutes(10);

    /** @param tables each gets the columns of {@code day}, and the default of every other setting */
    static ZipperStack start(Scope scope, Path dir, Day day, List<String> tables, boolean warehouse) throws Exception {
        Path scratch = scope.folder();
        Files.writeString(scratch.resolve(SCHEMA_FILE), day.schema().toString());
        String services = warehouse ? services(dir) : services(dir).replaceAll("warehouse: .*", "warehouse: none");
        Path configuration = Files.writeString(scratch.resolve("zipper.yaml"), services + tables(day, tables));
        Settings settings = LocalSettings.only(
                SettingsFile.read(configuration),
                warehouse
                        ? Settings.Section.values()
                        : new Settings.Section[] {Settings.Section.KAFKA, Settings.Section.REGISTRY});
        scope.own(() -> LocalStack.start(dir, settings));
        new Setup(settings).run();
        Launcher launcher = Launcher.copy(scratch.resolve("launcher"), configuration);
        String http = Loopback.address(Loopback.freePorts(1)[0]);
        Serve serve = new Serve(
                scope,
                launcher.command(
                        "-Dzipper.log=ERROR",
                        "serve",
                        "--state-dir",
                        dir.resolve("state").toString(),
                        "--http",
                        http));
        ZipperStack stack =
                new ZipperStack(dir, scratch, settings, scope.own(() -> new Sinks(settings)), launcher, serve);
        Instant deadline = Instant.now().plus(START_TIME);
        while (!stack.ready(URI.create("http://" + http + "/readyz"))) {
            // A kept sink that starts before the warehouse fails, until the service restarts it.
            if (!serve.process().isAlive() || Instant.now().isAfter(deadline)) {
                stack.requireAlive();
                throw Problem.failed("Zipper is not ready after %d s.".formatted(START_TIME.toSeconds()));
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
        }
        return stack;
    }

    /** Fails if the service has ended or a sink has failed. */
    void requireAlive() {
        if (!serve.process().isAlive()) {
            throw Problem.failed("zipper serve has ended with status %d, for the reason above."
                    .formatted(serve.process().exitValue()));
        }
        statuses().forEach(status -> {
            if (status.state() == SinkStatus.State.FAILED) {
                throw Problem.failed("A sink has failed: " + status.error());
            }
        });
    }

    Connection connect() throws SQLException {
        WarehouseSettings warehouse = settings.warehouse();
        return DriverManager.getConnection(warehouse.url(), warehouse.user(), warehouse.password());
    }

    private boolean ready(URI probe) {
        try {
            probe.toURL().openStream().close();
        } catch (IOException notYet) {
            return false;
        }
        return statuses().allMatch(status -> status.state() == SinkStatus.State.RUNNING);
    }

    private Stream<SinkStatus> statuses() {
        return settings.warehouse() == null
                ? Stream.empty()
                : settings.tables().stream().map(sinks::status);
    }

    /** A kept folder keeps its ports, since the sink's stored settings name them. */
    private static String services(Path dir) throws IOException {
        Path file = dir.resolve("services.yaml");
        if (!Files.exists(file)) {
            Files.writeString(file, TestStack.yaml(LocalSettings.onFreePorts(List.of())));
        }
        return Files.readString(file);
    }

    private static String tables(Day day, List<String> tables) {
        String table = "{key: %s, schema: %s%s}"
                .formatted(
                        day.columns().stream()
                                .filter(Day.Column::key)
                                .map(Day.Column::name)
                                .toList(),
                        SCHEMA_FILE,
                        day.workload().shape == Shape.IGNORE ? ", ignore: [" + Day.IGNORED + "]" : "");
        return tables.stream().map(name -> name + ": " + table).collect(Collectors.joining(", ", "tables: {", "}\n"));
    }
}
