package dev.zipper.service;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The processor of all the tables of a configuration. Several may run, and Kafka Streams shares the work among them. */
public final class Service implements AutoCloseable {
    private final Shared shared;
    private final List<TableService> tables;

    private Service(Shared shared, Path stateDir) {
        this.shared = shared;
        tables = shared.settings.tables().stream()
                .map(table -> new TableService(table, shared, stateDir))
                .toList();
    }

    /**
     * Starts every table, without waiting for it to run.
     *
     * @param stateDir holds a local copy of the state, which is restored from Kafka if it is lost
     * @throws Problem if Kafka is down, or no table is set up
     */
    public static Service start(Settings settings, Path stateDir, MeterRegistry meters) {
        new Clients(settings).checkPatiently();
        Shared shared = new Shared(settings, meters);
        try {
            requireAnyTable(shared);
            Files.createDirectories(stateDir);
            return new Service(shared, stateDir);
        } catch (IOException e) {
            shared.close();
            throw Problem.badInput(
                    "The state folder %s cannot be made (%s). Name another with --state-dir.".formatted(stateDir, e));
        } catch (RuntimeException e) {
            shared.close();
            throw e;
        }
    }

    /** Without metrics. */
    public static Service start(Settings settings, Path stateDir) {
        return start(settings, stateDir, new CompositeMeterRegistry());
    }

    private static void requireAnyTable(Shared shared) {
        Problem last = null;
        for (TableSettings table : shared.settings.tables()) {
            try {
                TopicCheck.partitions(shared.admin, table.topics());
                return;
            } catch (Problem e) {
                last = e;
            }
        }
        if (last != null) {
            throw last;
        }
    }

    /** Whether the tables run. One that is broken does not keep the others from being ready. */
    public boolean ready() {
        return tables.stream().allMatch(table -> table.running() || table.failing())
                && (tables.isEmpty() || tables.stream().anyMatch(TableService::running));
    }

    /** False when a table stops again and again. */
    public boolean healthy() {
        return tables.stream().allMatch(TableService::healthy);
    }

    @Override
    public void close() {
        tables.stream().map(TableService::close).toList().forEach(CompletableFuture::join);
        shared.close();
    }
}
