package dev.zipper.service;

import static java.util.Objects.requireNonNull;

import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes sure that a table's topics are as its processor needs them. Kafka Streams checks no co-partitioning itself. */
final class TopicCheck {
    private TopicCheck() {}

    /** The number of the table's partitions. */
    static int partitions(Admin admin, Topics topics) {
        List<String> names = List.of(
                topics.snapshots(),
                topics.control(),
                topics.inbox(),
                topics.reports(),
                topics.chain(),
                topics.ledger(),
                topics.summary(),
                topics.rejects());
        Map<String, KafkaFuture<TopicDescription>> described =
                admin.describeTopics(names).topicNameValues();
        List<Integer> counts = names.stream()
                .map(name -> count(name, requireNonNull(described.get(name))))
                .toList();
        int partitions = counts.get(names.indexOf(topics.inbox()));
        for (String name : List.of(topics.snapshots(), topics.chain(), topics.control(), topics.reports())) {
            int expected = name.equals(topics.control()) || name.equals(topics.reports()) ? 1 : partitions;
            int found = counts.get(names.indexOf(name));
            if (found != expected) {
                throw Problem.badInput(
                        "The topic %s must have %d partitions, and has %d. A table's keys cannot move between partitions: make the topic anew with %2$d."
                                .formatted(name, expected, found));
            }
        }
        requireUncompacted(admin, topics.snapshots());
        return partitions;
    }

    /** Compaction takes a key's row out of an unread snapshot as soon as a later one has the key, and leaves no trace. */
    private static void requireUncompacted(Admin admin, String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Config config = requireNonNull(
                Clients.await(admin.describeConfigs(List.of(resource)).all()).get(resource));
        String policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
        if (policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
            throw Problem.badInput(
                    "The topic %s must have cleanup.policy=delete, and has %s. Compaction would take rows out of snapshots before they are read: change the topic's policy."
                            .formatted(topic, policy));
        }
    }

    private static int count(String topic, KafkaFuture<TopicDescription> description) {
        try {
            return Clients.await(description).partitions().size();
        } catch (Problem e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                throw Problem.failed("The topic " + topic + " does not exist. Run 'zipper setup'.", e);
            }
            throw e;
        }
    }
}
