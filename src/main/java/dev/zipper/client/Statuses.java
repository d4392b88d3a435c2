package dev.zipper.client;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how tables are doing. Only Kafka has to be up for that. It does nothing between two questions, and for each
 * reads only what the ledgers have gained since the last.
 */
public final class Statuses implements AutoCloseable {
    /** Well below the day for which Kafka keeps the tombstones that a reset writes. */
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private static final int ANSWER_SECONDS = 5;

    /** What Connect said of a sink, or why it could not be asked; neither without a warehouse. */
    private record SinkAnswer(
            @Nullable SinkStatus status, @Nullable String problem) {}

    /** The ledgers of the tables whose topics exist. */
    private record Reading(Set<String> topics, Map<String, Ledger> ledgers, Tail tail, Stopwatch idle) {}

    private final Settings settings;
    private final List<TableSettings> tables;
    private final Sinks sinks;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private @Nullable Cluster cluster;
    private @Nullable Reading reading;

    public Statuses(Settings settings, List<TableSettings> tables) {
        this.settings = settings;
        this.tables = tables;
        sinks = new Sinks(settings);
    }

    /** A table that is not set up, or whose sink cannot be asked, says so in its status and hides no other. */
    public synchronized List<TableStatus> read() {
        try {
            if (cluster == null) {
                cluster = new Cluster(settings);
            }

            List<CompletableFuture<SinkAnswer>> answers =
                    tables.stream().map(this::askSink).toList();
            Reading now = catchUp(cluster);
            List<Topics> served =
                    cluster.served(tables.stream().map(TableSettings::topics).toList());
            List<TableStatus> statuses = new ArrayList<>();
            for (TableSettings table : tables) {
                Topics names = table.topics();
                SinkAnswer sink = now.topics().contains(names.ledger())
                        ? answers.get(statuses.size()).join()
                        : new SinkAnswer(null, Cluster.notSetUp(names.ledger()));
                Ledger ledger = requireNonNull(now.ledgers().get(table.name()));
                statuses.add(new TableStatus(
                        table.name(),
                        ledger.entries(),
                        ledger.summary(),
                        served.contains(names),
                        settings.warehouse() != null,
                        sink.status(),
                        sink.problem()));
            }
            return statuses;
        } catch (RuntimeException e) {
            disconnect();
            throw e instanceof KafkaException ? Clients.problem(e) : e;
        }
    }

    @Override
    public synchronized void close() {
        disconnect();
        threads.shutdownNow();
        sinks.close();
    }

    private Reading catchUp(Cluster brokers) {
        Map<String, Ledger> ledgers = new HashMap<>();
        Map<String, Tail.Reader> readers = new HashMap<>();
        tables.forEach(table -> readers.putAll(
                ledgers.computeIfAbsent(table.name(), _ -> new Ledger()).readers(table.topics())));
        readers.keySet().retainAll(brokers.topics());
        if (reading != null
                && reading.topics().equals(readers.keySet())
                && reading.idle().elapsed().compareTo(LONGEST_PAUSE) < 0) {
            reading.idle().reset().start();
            reading.tail().readCommitted();
            return reading;
        }
        forget();
        reading = new Reading(readers.keySet(), ledgers, Tail.caughtUp(brokers, readers), Stopwatch.createStarted());
        return reading;
    }

    private CompletableFuture<SinkAnswer> askSink(TableSettings table) {
        if (settings.warehouse() == null) {
            return CompletableFuture.completedFuture(new SinkAnswer(null, null));
        }
        return CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return new SinkAnswer(sinks.status(table), null);
                            } catch (Problem e) {
                                return new SinkAnswer(null, e.getMessage());
                            }
                        },
                        threads)
                .completeOnTimeout(
                        new SinkAnswer(
                                null,
                                "Kafka Connect has not answered within %d s. See its log.".formatted(ANSWER_SECONDS)),
                        ANSWER_SECONDS,
                        TimeUnit.SECONDS);
    }

    private void forget() {
        if (reading != null) {
            reading.tail().close();
            reading = null;
        }
    }

    private void disconnect() {
        forget();
        if (cluster != null) {
            cluster.close();
            cluster = null;
        }
    }
}
