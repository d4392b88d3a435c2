package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds out how tables are doing. Only Kafka has to be up for that. */
public final class Statuses {
    private Statuses() {}

    /** What Connect said of a sink, or why it could not be asked; neither without a warehouse. */
    private record SinkAnswer(
            @Nullable SinkStatus status, @Nullable String problem) {}

    /** A table that is not set up, or whose sink cannot be asked, says so in its status and hides no other. */
    public static List<TableStatus> read(Settings settings, List<TableSettings> tables) {
        try (Cluster cluster = new Cluster(settings)) {
            CompletableFuture<List<SinkAnswer>> sinks = CompletableFuture.supplyAsync(() -> askSinks(settings, tables));
            Set<String> topics = cluster.topics();
            List<Ledger> ledgers = readLedgers(cluster, tables, topics);
            List<TableStatus> statuses = new ArrayList<>();
            for (int i = 0; i < tables.size(); i++) {
                Topics names = tables.get(i).topics();
                boolean served = cluster.serves(names);
                SinkAnswer sink = topics.contains(names.ledger())
                        ? sinks.join().get(i)
                        : new SinkAnswer(null, Cluster.notSetUp(names.ledger()));
                Ledger ledger = ledgers.get(i);
                statuses.add(new TableStatus(
                        names.table(), ledger.entries(), ledger.summary(), served, sink.status(), sink.problem()));
            }
            return statuses;
        }
    }

    private static List<Ledger> readLedgers(Cluster cluster, List<TableSettings> tables, Set<String> topics) {
        List<Ledger> ledgers = new ArrayList<>();
        Map<String, Tail.Reader> readers = new HashMap<>();
        for (TableSettings table : tables) {
            Ledger ledger = new Ledger();
            ledgers.add(ledger);
            readers.putAll(ledger.readers(table.topics()));
        }
        readers.keySet().retainAll(topics);
        Tail.caughtUp(cluster, readers).close();
        return ledgers;
    }

    private static List<SinkAnswer> askSinks(Settings settings, List<TableSettings> tables) {
        if (settings.warehouse() == null) {
            return Collections.nCopies(tables.size(), new SinkAnswer(null, null));
        }
        try (Sinks sinks = new Sinks(settings)) {
            return tables.stream().map(table -> askSink(sinks, table)).toList();
        }
    }

    private static SinkAnswer askSink(Sinks sinks, TableSettings table) {
        try {
            return new SinkAnswer(sinks.status(table), null);
        } catch (Problem e) {
            return new SinkAnswer(null, e.getMessage());
        }
    }
}
