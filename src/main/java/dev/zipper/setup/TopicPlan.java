package dev.zipper.setup;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.DELETE_RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_MS_CONFIG;

import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.NewTopic;

/** A table's topics as they should be. Their replication depends on the cluster. */
final class TopicPlan {
    private static final long FOUR_WEEKS = Duration.ofDays(28).toMillis();

    /** Small enough for purging and compaction to free room soon, since they never touch the newest segment. */
    private static final int SEGMENT_BYTES = 4 * Topics.MAX_MESSAGE_BYTES;

    private static final Map<String, Object> NEVER_EXPIRES = Map.of(
            CLEANUP_POLICY_CONFIG,
            "delete",
            RETENTION_MS_CONFIG,
            -1,
            RETENTION_BYTES_CONFIG,
            -1,
            SEGMENT_BYTES_CONFIG,
            SEGMENT_BYTES);

    /** Nothing expires; but Kafka deletes records on request, as a reset needs, only under the policy "delete". */
    private static final Map<String, Object> CHAIN = Map.of(
            CLEANUP_POLICY_CONFIG,
            "compact,delete",
            RETENTION_MS_CONFIG,
            -1,
            RETENTION_BYTES_CONFIG,
            -1,
            DELETE_RETENTION_MS_CONFIG,
            FOUR_WEEKS);

    private static final Map<String, Object> LATEST_BY_KEY = Map.of(
            CLEANUP_POLICY_CONFIG,
            "compact",
            SEGMENT_BYTES_CONFIG,
            SEGMENT_BYTES,
            SEGMENT_MS_CONFIG,
            Duration.ofHours(1).toMillis(),
            MIN_CLEANABLE_DIRTY_RATIO_CONFIG,
            0.1);

    private static final Map<String, Object> REJECTS =
            Map.of(CLEANUP_POLICY_CONFIG, "delete", RETENTION_MS_CONFIG, FOUR_WEEKS);

    private TopicPlan() {}

    /** The snapshot topic first, and then Zipper's own. */
    static List<NewTopic> of(Topics topics, int partitions) {
        return List.of(
                topic(
                        topics.snapshots(),
                        partitions,
                        Map.of(CLEANUP_POLICY_CONFIG, "delete"),
                        2 * Topics.MAX_ROW_BYTES),
                own(topics.control(), 1, NEVER_EXPIRES),
                own(topics.inbox(), partitions, NEVER_EXPIRES),
                own(topics.reports(), 1, NEVER_EXPIRES),
                own(topics.chain(), partitions, CHAIN),
                own(topics.ledger(), 1, LATEST_BY_KEY),
                own(topics.summary(), 1, LATEST_BY_KEY),
                own(topics.rejects(), 1, REJECTS));
    }

    private static NewTopic own(String name, int partitions, Map<String, Object> settings) {
        return topic(name, partitions, settings, Topics.MAX_MESSAGE_BYTES);
    }

    private static NewTopic topic(String name, int partitions, Map<String, Object> settings, int maxMessageBytes) {
        Map<String, String> configs = new TreeMap<>();
        settings.forEach((setting, value) -> configs.put(setting, value.toString()));
        configs.put(MAX_MESSAGE_BYTES_CONFIG, String.valueOf(maxMessageBytes));
        return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(configs);
    }
}
