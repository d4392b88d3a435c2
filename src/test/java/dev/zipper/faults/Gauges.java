package dev.zipper.faults;

import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** What the broker says of the table. */
final class Gauges implements AutoCloseable {
    final Admin admin;

    private final Topics topics;
    private final KafkaConsumer<byte[], byte[]> summaries;
    private Summary summary = Summary.NONE;

    Gauges(Site site) {
        Clients clients = new Clients(site.settings);
        topics = site.table().topics();
        admin = clients.admin();
        summaries = clients.consumer(Map.of());
        summaries.assign(List.of(new TopicPartition(topics.summary(), 0)));
    }

    synchronized Summary summary() {
        summaries.poll(Duration.ofMillis(20)).forEach(record -> summary = Json.read(record.value(), Summary.class));
        return summary;
    }

    /** The processors that have active tasks; none during a rebalance. */
    List<String> workers() {
        ConsumerGroupDescription group = Clients.await(admin.describeConsumerGroups(List.of(topics.application()))
                        .all())
                .get(topics.application());
        return group.members().stream()
                .filter(member -> group.groupState() == GroupState.STABLE)
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .map(member -> member.clientId().replaceFirst("-.*", ""))
                .distinct()
                .sorted()
                .toList();
    }

    /** The sum of a topic's end offsets. */
    long end(String topic, int partitions) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            wanted.put(new TopicPartition(topic, partition), OffsetSpec.latest());
        }
        return Clients.await(admin.listOffsets(wanted).all()).values().stream()
                .mapToLong(found -> found.offset())
                .sum();
    }

    @Override
    public synchronized void close() {
        summaries.close(CloseOptions.timeout(Duration.ZERO));
        admin.close(Duration.ZERO);
    }
}
