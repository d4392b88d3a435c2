package dev.zipper.local;

import static dev.zipper.config.Settings.Section.CONNECT;
import static dev.zipper.config.Settings.Section.KAFKA;
import static dev.zipper.config.Settings.Section.WAREHOUSE;

import com.google.common.base.Throwables;
import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the services whose sections a configuration leaves out, at the addresses that it holds for them. */
public final class LocalStack implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalStack.class);
    private static final Executor OWN_THREAD = task -> new Thread(task, "local-stack").start();
    private static final String POSTGRES = "postgres";

    private final LocalFolder folder;
    private final Settings settings;
    private final Map<Section, CompletableFuture<Part>> parts = new EnumMap<>(Section.class);
    private boolean closed;

    private LocalStack(LocalFolder folder, Settings settings) {
        this.folder = folder;
        this.settings = settings;
    }

    /** Starts the services side by side, and returns once all of them answer. If one fails, none is left running. */
    public static LocalStack start(Path dir, Settings settings) {
        LocalStack stack = new LocalStack(LocalFolder.open(dir), settings);
        try {
            stack.startParts();
            return stack;
        } catch (RuntimeException e) {
            stack.close();
            throw e instanceof CompletionException && e.getCause() instanceof Problem problem ? problem : e;
        }
    }

    /** Stops Connect, whose sinks need the others to finish, and then the rest. A second call waits for the first. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        stop(CONNECT).join();
        List.copyOf(parts.keySet()).stream().map(this::stop).toList().forEach(CompletableFuture::join);
        folder.close();
    }

    private void startParts() {
        List<Section> sections = settings.omitted().stream().sorted().toList();
        if (sections.contains(WAREHOUSE)) {
            stopOrphan();
        }
        requireFreePorts(sections);
        if (sections.contains(CONNECT) && !sections.contains(KAFKA)) {
            new Clients(settings).check();
        }
        for (Section section : sections) {
            Runnable awaitKafka = parts.containsKey(KAFKA) ? parts.get(KAFKA)::join : () -> {};
            parts.put(section, CompletableFuture.supplyAsync(() -> start(section, awaitKafka), OWN_THREAD));
        }
        parts.values().forEach(CompletableFuture::join);
    }

    private Part start(Section section, Runnable awaitKafka) {
        int port = LocalSettings.port(settings, section);
        try {
            Part part = switch (section) {
                case KAFKA -> Broker.start(folder.resolve("kafka"), port);
                case REGISTRY -> Registry.start(folder.resolve("registry"), port);
                case CONNECT -> ConnectWorker.start(settings, awaitKafka);
                case WAREHOUSE -> Postgres.start(folder.resolve(POSTGRES), port);
            };
            LOG.debug("{} listens on {}", name(section), Loopback.address(port));
            return part;
        } catch (Exception e) {
            throw failure(section, e);
        }
    }

    private CompletableFuture<?> stop(Section section) {
        CompletableFuture<Part> part = parts.remove(section);
        if (part == null) {
            return CompletableFuture.completedFuture(null);
        }
        return part.handleAsync(
                (running, neverStarted) -> {
                    Utils.closeQuietly(running, name(section));
                    return section;
                },
                OWN_THREAD);
    }

    private void stopOrphan() {
        try {
            Postgres.stopOrphan(folder.resolve(POSTGRES));
        } catch (IOException | InterruptedException e) {
            throw failure(WAREHOUSE, e);
        }
    }

    private void requireFreePorts(List<Section> sections) {
        List<String> taken = sections.stream()
                .filter(section -> !Loopback.isFree(LocalSettings.port(settings, section)))
                .map(section -> "port %s for %s".formatted(LocalSettings.port(settings, section), name(section)))
                .toList();
        if (!taken.isEmpty()) {
            throw Problem.failed(
                    "Zipper needs %s, but something already listens there on %s. Stop it (it may be another `zipper local`), or name a service of your own in the configuration."
                            .formatted(String.join(" and ", taken), Loopback.HOST));
        }
    }

    private Problem failure(Section section, Exception e) {
        return e instanceof Problem problem
                ? problem
                : Problem.failed(
                        "Cannot start %s in %s: %s"
                                .formatted(name(section), folder.resolve(""), Throwables.getRootCause(e)),
                        e);
    }

    private static String name(Section section) {
        return switch (section) {
            case KAFKA -> "Kafka";
            case REGISTRY -> "the schema registry";
            case CONNECT -> "Kafka Connect";
            case WAREHOUSE -> "PostgreSQL";
        };
    }
}
