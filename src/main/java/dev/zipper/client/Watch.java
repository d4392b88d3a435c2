package dev.zipper.client;

import com.google.common.base.CharMatcher;
import com.google.common.base.Stopwatch;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Keeps a table's ledger up to date while a command waits: until a condition holds, a service is down or time is up. */
final class Watch implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);
    private static final String KEPT = "Whatever was sent is kept, and 'zipper status' shows how it goes on.";

    private final TableSettings table;
    private final Patience patience;
    private final Cluster cluster;
    private final Ledger ledger = new Ledger();
    private final Tail tail;
    private final @Nullable Sinks sinks;
    private final Stopwatch waited = Stopwatch.createUnstarted();
    private Duration nextCheck = CHECK_INTERVAL;
    private String lastShown = "";

    /** Starts with all that is committed by now, on the ledger's topics and on those of the other readers. */
    Watch(Settings settings, TableSettings table, Patience patience, Map<String, Tail.Reader> otherReaders) {
        this.table = table;
        this.patience = patience;
        Map<String, Tail.Reader> readers = new HashMap<>(otherReaders);
        readers.putAll(ledger.readers(table.topics()));
        cluster = new Cluster(settings);
        try {
            tail = Tail.caughtUp(cluster, readers);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
        sinks = settings.warehouse() == null ? null : new Sinks(settings);
    }

    Cluster cluster() {
        return cluster;
    }

    Ledger ledger() {
        return ledger;
    }

    /** Reads all that is written by now. */
    void catchUp() {
        tail.readWritten();
    }

    /** Throws a problem that names the first of these that is down. */
    void require(Needs needs) {
        if (needs.includes(Needs.SERVICE) && !cluster.serves(table.topics())) {
            throw problem(
                    "no processor runs for it. Start 'zipper serve' or 'zipper local' with this table in its configuration.");
        }
        String stopped = ledger.summary().stopped();
        if (needs.includes(Needs.WORKING_SERVICE) && stopped != null) {
            throw problem("it is stopped. " + stopped);
        }
        if (needs.includes(Needs.SINK) && sinks != null) {
            SinkStatus sink = sinks.status(table);
            switch (sink.state()) {
                case RUNNING, STARTING -> {}
                case PAUSED ->
                    throw problem("its sink is paused. Resume the connector %s in Kafka Connect."
                            .formatted(table.topics().connector()));
                case FAILED ->
                    throw problem("its sink has failed, and goes on once the cause is put right: " + sink.error());
                case MISSING -> throw problem("it has no sink. Run 'zipper setup', or restart 'zipper local'.");
            }
        }
    }

    /**
     * Returns as soon as the condition holds.
     *
     * @param awaited completes "waiting for ..."
     */
    void until(BooleanSupplier condition, Needs needs, Supplier<String> awaited) {
        waited.start();
        try {
            await(condition, needs, awaited);
        } finally {
            waited.stop();
        }
    }

    private void await(BooleanSupplier condition, Needs needs, Supplier<String> awaited) {
        while (!condition.getAsBoolean()) {
            if (waited.elapsed().compareTo(nextCheck) >= 0) {
                check(needs);
                show(awaited.get());
                nextCheck = waited.elapsed().plus(CHECK_INTERVAL);
            }
            Duration timeout = patience.timeout();
            if (timeout != null && waited.elapsed().compareTo(timeout) > 0) {
                throw new Problem(
                        Problem.Exit.TIMED_OUT,
                        "Timed out after %d s, waiting for %s. %s".formatted(timeout.toSeconds(), awaited.get(), KEPT),
                        null);
            }
            tail.poll();
        }
    }

    /** Returns once the control message at an offset has had its verdict, and the ledger shows that. */
    void untilHandled(long offset, Needs needs, Supplier<String> awaited) {
        until(() -> ledger.summary().handled() > offset, needs, awaited);
        Map<TopicPartition, Long> ends = tail.highWatermarks();
        until(() -> tail.reached(ends), needs, awaited);
    }

    private void check(Needs needs) {
        try {
            require(needs);
            String trouble = ledger.summary().trouble();
            if (needs.includes(Needs.SERVICE) && trouble != null) {
                throw problem("the processor is stuck, and keeps trying. " + trouble);
            }
        } catch (Problem e) {
            throw Problem.failed(CharMatcher.is('.').trimTrailingFrom(e.getMessage()) + ". " + KEPT, e);
        }
    }

    private Problem problem(String what) {
        return Problem.failed("Table '%s': %s".formatted(table.name(), what));
    }

    private void show(String awaited) {
        if (!awaited.equals(lastShown)) {
            lastShown = awaited;
            patience.progress().accept("Waiting for " + awaited);
        }
    }

    @Override
    public void close() {
        try (cluster;
                sinks) {
            tail.close();
        }
    }
}
