package dev.zipper.stream;

import com.google.common.primitives.Ints;
import dev.zipper.protocol.Topics;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.DefaultProductionExceptionHandler;
import org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;

/** Makes the Kafka Streams application of one table. Each table has its own, so that none disturbs another. */
public final class TableStreams {
    /** An idle thread costs memory and wakes often, so many tables get fewer each. */
    private static final int MAX_THREADS_A_CORE = 16;

    private TableStreams() {}

    /**
     * Not yet started. The configured properties override the defaults, but not what correctness rests on.
     *
     * @param tables how many share this process
     */
    public static KafkaStreams create(Wiring wiring, Map<String, String> configured, int tables, Path stateDir) {
        Properties properties = new Properties();
        properties.putAll(defaults(wiring, configured, tables));
        properties.putAll(configured);
        properties.putAll(required(wiring, stateDir));
        return new KafkaStreams(TableTopology.of(wiring), properties, new Supplier(wiring));
    }

    private static Map<String, Object> defaults(Wiring wiring, Map<String, String> configured, int tables) {
        Map<String, Object> defaults = new HashMap<>();
        defaults.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads(wiring.partitions(), tables));
        defaults.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, 1);
        // This is for a backlog of rows. Whatever someone waits for asks for a commit itself.
        defaults.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 500);
        defaults.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SharedRocksDb.class);
        // A crash then costs no full restore. This is safe only with CommittedStore.
        defaults.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        defaults.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        // What a killed instance held moves on after this long.
        defaults.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        // An idle table costs what its heartbeats and its empty fetches cost, so many tables make fewer each.
        int idleMillis = Ints.constrainToRange(50 * tables, 500, 2_500);
        defaults.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, idleMillis);
        defaults.put(
                StreamsConfig.mainConsumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG),
                configured.getOrDefault(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, Integer.toString(idleMillis)));
        defaults.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000);
        defaults.put(StreamsConfig.restoreConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), 2_000);
        defaults.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        defaults.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        defaults.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        defaults.put(ProducerConfig.BATCH_SIZE_CONFIG, 512 * 1024);
        // A commit that follows another closely is refused until the first is complete, and each snapshot takes
        // several.
        defaults.put(
                StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG),
                configured.getOrDefault(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, "5"));
        // The heartbeat thread wakes after each backoff.
        defaults.put(
                StreamsConfig.mainConsumerPrefix(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG),
                configured.getOrDefault(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, "250"));
        // Streams has a default of its own, which only the prefixed property overrides.
        defaults.put(
                StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG),
                configured.getOrDefault(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, "15000"));

        return defaults;
    }

    private static int threads(int partitions, int tables) {
        int cores = Runtime.getRuntime().availableProcessors();
        return Ints.constrainToRange(MAX_THREADS_A_CORE * cores / tables, 1, Math.min(partitions, cores));
    }

    private static Map<String, Object> required(Wiring wiring, Path stateDir) {
        Map<String, Object> required = new HashMap<>();
        required.put(StreamsConfig.APPLICATION_ID_CONFIG, wiring.topics().application());
        required.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
        required.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // Under the newer protocol Streams makes its main consumer itself.
        required.put(StreamsConfig.GROUP_PROTOCOL_CONFIG, "classic");
        // A task takes the lowest timestamp first, so by record time a backlog of rows would starve the commands.
        required.put(StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG, WallclockTimestampExtractor.class);
        required.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        // Nothing may be skipped.
        required.put(
                StreamsConfig.PROCESSING_EXCEPTION_HANDLER_CLASS_CONFIG, LogAndFailProcessingExceptionHandler.class);
        // There is no global thread, but Streams warns at every start unless this is on.
        required.put("processing.exception.handler.global.enabled", true);
        required.put(StreamsConfig.PRODUCTION_EXCEPTION_HANDLER_CLASS_CONFIG, DefaultProductionExceptionHandler.class);
        required.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "earliest");
        required.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Topics.MAX_MESSAGE_BYTES);
        return required;
    }

    private record Supplier(Wiring wiring) implements KafkaClientSupplier {
        @Override
        public Admin getAdmin(Map<String, Object> config) {
            return Admin.create(config);
        }

        @Override
        public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
            return new FencedProducer(config, new TopicPartition(wiring.topics().summary(), 0));
        }

        @Override
        public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
            return new FoldingConsumer(config, wiring);
        }

        @Override
        public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
            return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }

        @Override
        public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
            return getRestoreConsumer(config);
        }
    }
}
