package dev.zipper.setup;

import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Reads tables' summaries. */
record Histories(Settings settings) {
    /** The summary, if the table has accepted a snapshot since it was made or reset. */
    Optional<Summary> find(Topics topics) {
        AtomicReference<byte[]> latest = new AtomicReference<>();
        Tail.Reader reader = records -> latest.set(records.getLast().value());
        try (Cluster cluster = new Cluster(settings)) {
            Tail.caughtUp(cluster, Map.of(topics.summary(), reader)).close();
        } catch (KafkaException e) {
            throw Clients.problem(e);
        } catch (Problem e) {
            // A topic that was made a moment ago may not be known to every broker yet.
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
        }
        return Optional.ofNullable(latest.get())
                .map(bytes -> Json.read(bytes, Summary.class))
                .filter(summary -> !summary.catalog().columns().isEmpty());
    }
}
