package dev.zipper.kafka;

import com.google.common.base.Throwables;
import dev.zipper.config.Settings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Opens Kafka clients, which the caller closes. As in Kafka Streams, a property with the prefix {@code admin.}, {@code
 * producer.} or {@code consumer.} is for that kind of client alone.
 */
public final class Clients {
    private static final int CHECK_MILLIS = 3_000;
    private static final int CALL_MILLIS = 15_000;

    private final Map<String, String> configured;

    public Clients(Settings settings) {
        this.configured = settings.kafka();
    }

    public Map<String, Object> adminProperties() {
        return withCallTimeout(properties("admin."));
    }

    public Admin admin() {
        return open(() -> Admin.create(adminProperties()));
    }

    /** An idempotent producer that waits for all replicas. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, ?> overrides) {
        Map<String, Object> properties = properties("producer.");
        properties.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        properties.putIfAbsent(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topics.MAX_MESSAGE_BYTES);
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        properties.putAll(overrides);
        return open(() -> new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** A consumer in no group, which sees committed records only and starts at the beginning. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, ?> overrides) {
        Map<String, Object> properties = withCallTimeout(properties("consumer."));
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        properties.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
        properties.remove(ConsumerConfig.GROUP_PROTOCOL_CONFIG);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        properties.putAll(overrides);
        return open(() -> new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    /** Throws a problem within a few seconds unless a broker answers. */
    public void check() {
        check(CHECK_MILLIS);
    }

    /** As {@link #check}, for a service. It may start with many others on a busy machine, and nobody waits for it. */
    public void checkPatiently() {
        check(CALL_MILLIS);
    }

    private void check(int millis) {
        Admin admin = admin();
        try {
            await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(millis))
                    .clusterId());
        } catch (Problem e) {
            if (e.getCause() instanceof TimeoutException) {
                throw Problem.failed(
                        "Kafka does not answer at %s. Start it ('zipper local' embeds one), or correct the 'kafka' section."
                                .formatted(configured.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)),
                        e);
            }
            throw e;
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    /** Waits for an admin call. If it fails, the problem's cause is Kafka's own exception. */
    public static <T> T await(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw problem(e.getCause() == null ? e : e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.failed("Interrupted while waiting for Kafka.", e);
        }
    }

    /** As {@link #await}, but gives nothing if the call fails in the way that the caller expects. */
    public static <T> Optional<T> awaitUnless(Class<? extends KafkaException> expected, KafkaFuture<T> future) {
        try {
            return Optional.ofNullable(await(future));
        } catch (Problem e) {
            if (expected.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** What to tell a user of a client's exception. */
    public static Problem problem(Throwable failure) {
        return Problem.failed(
                failure instanceof TimeoutException
                        ? "Kafka did not answer in time. Check that its brokers are up, and try again."
                        : "Kafka refused a request (%s): %s"
                                .formatted(failure.getClass().getSimpleName(), failure.getMessage()),
                failure);
    }

    private Map<String, Object> properties(String prefix) {
        Map<String, Object> properties = new HashMap<>(configured);
        // Metrics that nobody reads take a tenth of a short command's time.
        properties.putIfAbsent(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        properties.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        configured.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                properties.put(name.substring(prefix.length()), value);
            }
        });
        return properties;
    }

    /** Kafka ties the two timeouts together, so they are left alone when the configuration sets either. */
    private static Map<String, Object> withCallTimeout(Map<String, Object> properties) {
        if (!properties.containsKey(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG)
                && !properties.containsKey(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG)) {
            properties.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, CALL_MILLIS);
            properties.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, CALL_MILLIS);
        }
        return properties;
    }

    private <T> T open(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            Throwable root = Throwables.getRootCause(e);
            // Kafka's JAAS parser quotes the text at which it stops, which may be part of a password.
            boolean jaas =
                    root instanceof IllegalArgumentException && configured.containsKey(SaslConfigs.SASL_JAAS_CONFIG);
            throw Problem.badInput("No client can be opened with the 'kafka' section: %s. Correct it."
                    .formatted(jaas ? "its SASL settings cannot be read" : root.getMessage()));
        }
    }
}
