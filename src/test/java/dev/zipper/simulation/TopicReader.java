package dev.zipper.simulation;

import static org.awaitility.Awaitility.await;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.zipper.config.Settings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Keeps the committed records of some topics. */
final class TopicReader implements AutoCloseable {
    private final ListMultimap<String, ConsumerRecord<byte[], byte[]>> records = ArrayListMultimap.create();
    private final Cluster cluster;
    private final Tail tail;

    TopicReader(Settings settings, List<String> topics) {
        cluster = new Cluster(settings);
        tail = Tail.caughtUp(cluster, Maps.toMap(topics, topic -> read -> records.putAll(topic, read)));
    }

    /** The end of each partition of any topic. */
    List<Long> ends(String topic) {
        List<TopicPartition> partitions = cluster.partitions(List.of(topic));
        Map<TopicPartition, Long> ends = cluster.ends(partitions, IsolationLevel.READ_UNCOMMITTED);
        return partitions.stream().map(ends::get).toList();
    }

    /** Waits a moment for more, and gives what has been read. */
    List<ConsumerRecord<byte[], byte[]>> soFar(String topic) {
        tail.poll();
        return List.copyOf(records.get(topic));
    }

    /** Reads up to the end. */
    List<ConsumerRecord<byte[], byte[]>> all(String topic) {
        Map<TopicPartition, Long> ends = tail.highWatermarks();
        if (!tail.reached(ends)) {
            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> {
                        tail.poll();
                        return tail.reached(ends);
                    });
        }
        return List.copyOf(records.get(topic));
    }

    @Override
    public void close() {
        tail.close();
        cluster.close();
    }
}
