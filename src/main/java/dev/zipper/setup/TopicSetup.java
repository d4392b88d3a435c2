package dev.zipper.setup;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.kafka.Replication;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Brings a table's topics in line with their {@link TopicPlan}. */
record TopicSetup(Admin admin, Replication replication) {
    private static final Duration PROPAGATION = Duration.ofSeconds(30);

    void run(TableSettings table) {
        Topics topics = table.topics();
        Map<String, Integer> found = partitionCounts(TopicPlan.of(topics, table.partitions()));
        List<NewTopic> missing = new ArrayList<>();
        List<NewTopic> existing = new ArrayList<>();
        for (NewTopic topic : TopicPlan.of(topics, found.getOrDefault(topics.snapshots(), table.partitions()))) {
            Integer count = found.get(topic.name());
            if (count == null) {
                missing.add(replication.applyTo(topic));
            } else if (!topic.name().equals(topics.snapshots())) {
                requireCount(topic, count, topics);
                existing.add(topic);
            }
        }
        create(missing);
        completeSettings(existing);
    }

    private Map<String, Integer> partitionCounts(List<NewTopic> topics) {
        Map<String, Integer> counts = new HashMap<>();
        admin.describeTopics(topics.stream().map(NewTopic::name).toList())
                .topicNameValues()
                .forEach((name, description) -> Clients.awaitUnless(UnknownTopicOrPartitionException.class, description)
                        .ifPresent(topic -> counts.put(name, topic.partitions().size())));
        return counts;
    }

    private static void requireCount(NewTopic topic, int found, Topics topics) {
        if (found == topic.numPartitions() || topic.name().equals(topics.rejects())) {
            return;
        }
        boolean followsSnapshots = List.of(topics.inbox(), topics.chain()).contains(topic.name());
        throw Problem.badInput(
                followsSnapshots
                        ? "Topic %s must have the %d partitions of %s, and has %d. A table's partition count is fixed: use a snapshot topic with %4$d."
                                .formatted(topic.name(), topic.numPartitions(), topics.snapshots(), found)
                        : "Topic %s must have one partition, which gives its messages their order, and has %d. Delete it, and run 'zipper setup' again."
                                .formatted(topic.name(), found));
    }

    /** Returns once the topics can be used: a request for offsets is retried until each partition has a leader. */
    private void create(List<NewTopic> topics) {
        admin.createTopics(topics)
                .values()
                .values()
                .forEach(created -> Clients.awaitUnless(TopicExistsException.class, created));
        awaitKnown(topics);
        Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
        for (NewTopic topic : topics) {
            partitions.put(new TopicPartition(topic.name(), 0), OffsetSpec.latest());
        }
        Clients.await(admin.listOffsets(partitions).all());
    }

    /** The controller answers a creation before the brokers have heard of it, and an unknown topic is not retried. */
    private void awaitKnown(List<NewTopic> topics) {
        long deadline = System.nanoTime() + PROPAGATION.toNanos();
        while (partitionCounts(topics).size() < topics.size() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
    }

    /** A topic that a producer made by writing to it has the broker's defaults. What an operator has set stays. */
    private void completeSettings(List<NewTopic> topics) {
        Map<ConfigResource, NewTopic> planned = new HashMap<>();
        topics.forEach(topic -> planned.put(new ConfigResource(ConfigResource.Type.TOPIC, topic.name()), topic));
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        Clients.await(admin.describeConfigs(planned.keySet()).all()).forEach((topic, config) -> {
            List<AlterConfigOp> unset = requireNonNull(planned.get(topic)).configs().entrySet().stream()
                    .filter(setting -> !isSet(config, setting.getKey()))
                    .map(setting -> new AlterConfigOp(
                            new ConfigEntry(setting.getKey(), setting.getValue()), AlterConfigOp.OpType.SET))
                    .toList();
            if (!unset.isEmpty()) {
                changes.put(topic, unset);
            }
        });
        Clients.await(admin.incrementalAlterConfigs(changes).all());
    }

    private static boolean isSet(Config config, String name) {
        ConfigEntry entry = config.get(name);
        return entry != null && entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
    }
}
