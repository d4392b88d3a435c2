package dev.zipper.kafka;

import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;

import com.google.common.primitives.Ints;
import dev.zipper.problem.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * How many copies a new topic gets. The brokers' own default is 1 unless someone has raised it, and these topics are the
 * only record of the history.
 *
 * @param properties under the names that Kafka Streams has for them
 */
public record Replication(Map<String, String> properties) {
    private static final String FACTOR = "replication.factor";
    private static final String MIN_IN_SYNC = "topic." + MIN_IN_SYNC_REPLICAS_CONFIG;
    private static final int USUAL_FACTOR = 3;

    /** What is configured; else three copies, or one on each broker if there are fewer, and two of three in sync. */
    public static Replication of(Admin admin, Map<String, String> configured) {
        int factor =
                configured.containsKey(FACTOR) ? parse(configured.get(FACTOR)) : Math.min(USUAL_FACTOR, brokers(admin));
        Map<String, String> properties = new HashMap<>(Map.of(FACTOR, Integer.toString(factor)));
        if (configured.containsKey(MIN_IN_SYNC) || factor >= USUAL_FACTOR) {
            properties.put(MIN_IN_SYNC, configured.getOrDefault(MIN_IN_SYNC, "2"));
        }
        return new Replication(Map.copyOf(properties));
    }

    public NewTopic applyTo(NewTopic topic) {
        Map<String, String> configs = new HashMap<>(topic.configs());
        Optional.ofNullable(properties.get(MIN_IN_SYNC))
                .ifPresent(count -> configs.put(MIN_IN_SYNC_REPLICAS_CONFIG, count));
        return new NewTopic(topic.name(), topic.numPartitions(), Short.parseShort(properties.get(FACTOR)))
                .configs(configs);
    }

    /** Brokers that are down count, where the cluster can list them, so that an outage costs no copies for good. */
    private static int brokers(Admin admin) {
        return Clients.awaitUnless(
                        UnsupportedVersionException.class,
                        admin.describeCluster(new DescribeClusterOptions().includeFencedBrokers(true))
                                .nodes())
                .orElseGet(() -> Clients.await(admin.describeCluster().nodes()))
                .size();
    }

    private static int parse(String text) {
        Integer factor = Ints.tryParse(text.strip());
        if (factor == null || factor < -1 || factor == 0 || factor > Short.MAX_VALUE) {
            throw Problem.badInput(
                    "kafka: %s must be a number of copies, or -1 for the brokers' default, and is '%s'. Correct it."
                            .formatted(FACTOR, text));
        }
        return factor;
    }
}
