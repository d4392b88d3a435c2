package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds out how tables are doing. Only Kafka has to be up for that. */
public final class Statuses {
    private Statuses() {}

    /** A table that is not set up, or whose sink cannot be asked, says so in its status and hides no other. */
    public static List<TableStatus> read(Settings settings, List<TableSettings> tables) {
        try (Cluster cluster = new Cluster(settings);
                Sinks sinks = settings.warehouse() == null ? null : new Sinks(settings)) {
            Set<String> topics = cluster.topics();
            Map<TableSettings, Ledger> ledgers = new LinkedHashMap<>();
            Map<String, Tail.Reader> readers = new HashMap<>();
            for (TableSettings table : tables) {
                Ledger ledger = new Ledger();
                ledgers.put(table, ledger);
                readers.putAll(ledger.readers(table.topics()));
            }
            readers.keySet().retainAll(topics);
            Tail.caughtUp(cluster, readers).close();

            List<TableStatus> statuses = new ArrayList<>();
            ledgers.forEach((table, ledger) -> {
                SinkStatus sink = null;
                String problem = null;
                if (!topics.contains(table.topics().ledger())) {
                    problem = Cluster.notSetUp(table.topics().ledger());
                } else if (sinks != null) {
                    try {
                        sink = sinks.status(table);
                    } catch (Problem e) {
                        problem = e.getMessage();
                    }
                }
                statuses.add(new TableStatus(
                        table.name(),
                        ledger.entries(),
                        ledger.summary(),
                        cluster.serves(table.topics()),
                        sink,
                        problem));
            });
            return statuses;
        }
    }
}
