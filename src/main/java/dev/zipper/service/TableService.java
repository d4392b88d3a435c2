package dev.zipper.service;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Replication;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Errand;
import dev.zipper.stream.LayoutLookup;
import dev.zipper.stream.TableMeters;
import dev.zipper.stream.TableStreams;
import dev.zipper.stream.Wiring;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one table's application running. Whatever stops it is logged, and it is started again after a pause. */
final class TableService {
    private static final Logger LOG = LoggerFactory.getLogger(TableService.class);
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final Duration UPKEEP_INTERVAL = Duration.ofSeconds(10);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

    /** So many failures with no good run between them count as dead for good. */
    private static final int MAX_FAILURES = 3;

    private final TableSettings table;
    private final Shared shared;
    private final Path stateDir;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final AtomicInteger failures = new AtomicInteger();
    private final CompletableFuture<Void> ended;
    private volatile @Nullable KafkaStreams streams;

    TableService(TableSettings table, Shared shared, Path stateDir) {
        this.table = table;
        this.shared = shared;
        this.stateDir = stateDir;
        ended = CompletableFuture.runAsync(this::supervise, shared.threads);
    }

    boolean running() {
        KafkaStreams current = streams;
        return current != null && current.state() == KafkaStreams.State.RUNNING;
    }

    /** Whether it has failed, and has not run well since. */
    boolean failing() {
        return failures.get() > 0 && !running();
    }

    boolean healthy() {
        return failures.get() < MAX_FAILURES;
    }

    CompletableFuture<Void> close() {
        closing.countDown();
        return ended;
    }

    private void supervise() {
        Duration pause;
        do {
            try {
                run();
            } catch (RuntimeException e) {
                explain(e);
            }
            pause = Comparators.min(
                    FIRST_PAUSE.multipliedBy(1L << Math.min(failures.getAndIncrement(), 8)), LONGEST_PAUSE);
        } while (!closesWithin(pause));
    }

    private void run() {
        Offsets offsets =
                new Offsets(shared.admin, table.topics(), TopicCheck.partitions(shared.admin, table.topics()));
        Map<String, String> properties = new HashMap<>(shared.settings.kafka());
        properties.putAll(Replication.of(shared.admin, shared.settings.kafka()).properties());
        KafkaStreams started = TableStreams.create(
                wiring(offsets), properties, shared.settings.tables().size(), stateDir);
        try (KafkaStreamsMetrics metrics = new KafkaStreamsMetrics(started, Tags.of("table", table.name()))) {
            started.setUncaughtExceptionHandler(failure -> {
                explain(failure);
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            });
            streams = started;
            started.start();
            metrics.bindTo(shared.meters);
            Upkeep upkeep = new Upkeep(table, shared, offsets);
            for (long second = 1;
                    !closesWithin(Duration.ofSeconds(1)) && started.state().isRunningOrRebalancing();
                    second++) {
                if (second % UPKEEP_INTERVAL.toSeconds() == 0 && running()) {
                    failures.set(0);
                    upkeep.start();
                }
            }
        } finally {
            started.close(CloseOptions.timeout(CLOSE_TIMEOUT)
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        }
    }

    private Wiring wiring(Offsets offsets) {
        LayoutLookup layouts =
                new LayoutLookup(shared.registry::schema, table.table().roles(), shared.threads);
        Destination destination = new Destination(table, shared, offsets);
        Errands errands = new Errands(table.topics(), shared, errand -> switch (errand) {
            case Errand.Barrier barrier -> new BarrierAttempt(barrier, offsets, layouts);
            case Errand.Load load -> new LoadAttempt(load, table, shared.sinks, offsets);
            case Errand.Prepare prepare -> () -> destination.prepare(prepare);
            case Errand.Clear clear -> () -> destination.clear(clear);
        });
        return new Wiring(
                table.table(),
                table.topics(),
                offsets.partitions(),
                shared.warehouse != null,
                layouts,
                offsets::log,
                errands,
                TableMeters.of(shared.meters, table.name()));
    }

    private void explain(Throwable failure) {
        Optional<Throwable> problem = Throwables.getCausalChain(failure).stream()
                .filter(Problem.class::isInstance)
                .findFirst();
        if (problem.isPresent()) {
            LOG.error(
                    "Table {} has stopped, and will be tried again. {}",
                    table.name(),
                    problem.get().getMessage());
        } else {
            LOG.error("Table {} has stopped, and will be tried again.", table.name(), failure);
        }
    }

    private boolean closesWithin(Duration time) {
        return Uninterruptibles.awaitUninterruptibly(closing, time);
    }
}
