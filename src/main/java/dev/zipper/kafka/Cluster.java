package dev.zipper.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.zipper.config.Settings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What commands ask of the brokers, besides records. */
public final class Cluster implements AutoCloseable {
    private static final int GROUP_MILLIS = 5_000;
    private static final Set<GroupState> REBALANCING =
            Set.of(GroupState.PREPARING_REBALANCE, GroupState.COMPLETING_REBALANCE);

    private final Clients clients;
    private final Admin admin;

    /** Fails within a few seconds unless a broker answers. */
    public Cluster(Settings settings) {
        clients = new Clients(settings);
        clients.check();
        admin = clients.admin();
    }

    public Clients clients() {
        return clients;
    }

    /** Each topic's partitions in order. */
    public List<TopicPartition> partitions(Collection<String> topics) {
        List<TopicPartition> partitions = new ArrayList<>();
        admin.describeTopics(topics).topicNameValues().forEach((topic, description) -> {
            try {
                int count = Clients.await(description).partitions().size();
                for (int partition = 0; partition < count; partition++) {
                    partitions.add(new TopicPartition(topic, partition));
                }
            } catch (Problem e) {
                if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                    throw Problem.failed(notSetUp(topic), e);
                }
                throw e;
            }
        });
        return partitions;
    }

    public static String notSetUp(String topic) {
        return "The topic %s does not exist. Run 'zipper setup', or restart 'zipper local'.".formatted(topic);
    }

    public Set<String> topics() {
        return Clients.await(admin.listTopics().names());
    }

    public Map<TopicPartition, Long> ends(List<TopicPartition> partitions, IsolationLevel isolation) {
        ListOffsetsResult ends = admin.listOffsets(
                partitions.stream().collect(toMap(partition -> partition, partition -> OffsetSpec.latest())),
                new ListOffsetsOptions(isolation));
        return Clients.await(ends.all()).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
    }

    /** Whether a processor runs for the table. One that was killed counts until its session times out. */
    public boolean serves(Topics topics) {
        return !served(List.of(topics)).isEmpty();
    }

    /** Those that it {@link #serves}. Each request takes a backoff, so there is one for all. */
    public List<Topics> served(List<Topics> tables) {
        Map<String, KafkaFuture<ConsumerGroupDescription>> groups = admin.describeConsumerGroups(
                        tables.stream().map(Topics::application).toList(),
                        new DescribeConsumerGroupsOptions().timeoutMs(GROUP_MILLIS))
                .describedGroups();
        return tables.stream()
                .filter(topics -> isActive(requireNonNull(groups.get(topics.application()))))
                .toList();
    }

    private static boolean isActive(KafkaFuture<ConsumerGroupDescription> described) {
        try {
            ConsumerGroupDescription group = Clients.await(described);
            return !group.members().isEmpty() || REBALANCING.contains(group.groupState());
        } catch (Problem e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
