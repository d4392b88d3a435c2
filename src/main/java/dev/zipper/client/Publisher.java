package dev.zipper.client;

import com.google.common.util.concurrent.Futures;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A producer for a table's snapshot and control topics. After one record has failed, it sends nothing more. */
final class Publisher implements AutoCloseable {
    /** Half of what a topic takes by default, since the producer only estimates how well a batch compresses. */
    private static final int MAX_BATCH_BYTES = 512 * 1024;

    private static final int BUFFER_BYTES = 32 * 1024 * 1024;
    private static final int LINGER_MILLIS = 200;

    private final Producer<byte[], byte[]> producer;
    private final Topics topics;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final Callback noteFailure = (metadata, exception) -> {
        if (exception != null) {
            failure.compareAndSet(null, exception);
        }
    };

    private Publisher(Producer<byte[], byte[]> producer, Topics topics) {
        this.producer = producer;
        this.topics = topics;
    }

    /** Fails unless both topics exist, since a broker might create them with the wrong partitions. */
    static Publisher open(Clients clients, Topics topics) {
        clients.check();
        int batchBytes = Math.min(MAX_BATCH_BYTES, BUFFER_BYTES / 2 / partitions(clients, topics));
        return new Publisher(
                clients.producer(Map.of(
                        ProducerConfig.BATCH_SIZE_CONFIG, batchBytes,
                        ProducerConfig.BUFFER_MEMORY_CONFIG, BUFFER_BYTES,
                        ProducerConfig.LINGER_MS_CONFIG, LINGER_MILLIS)),
                topics);
    }

    private static int partitions(Clients clients, Topics topics) {
        try (Admin admin = clients.admin()) {
            Map<String, TopicDescription> described =
                    Clients.await(admin.describeTopics(List.of(topics.snapshots(), topics.control()))
                            .allTopicNames());
            return Objects.requireNonNull(described.get(topics.snapshots()))
                    .partitions()
                    .size();
        } catch (Problem problem) {
            if (problem.getCause() instanceof UnknownTopicOrPartitionException) {
                throw Problem.failed(
                        "Table '%s' needs the topics %s and %s, and Kafka lacks one. Run 'zipper setup', or restart 'zipper local'."
                                .formatted(topics.table(), topics.snapshots(), topics.control()),
                        problem);
            }
            throw problem;
        }
    }

    /** Returns before the row is acknowledged. */
    void send(byte @Nullable [] key, byte[] value, List<Header> headers) {
        throwIfFailed();
        var _ = send(new ProducerRecord<>(topics.snapshots(), null, key, value, headers));
    }

    /** Waits until every row so far is acknowledged, then writes the messages in order, and gives their offsets. */
    List<Long> write(List<? extends Control> messages) {
        producer.flush();
        throwIfFailed();
        List<Future<RecordMetadata>> sent = messages.stream()
                .map(message -> send(new ProducerRecord<>(topics.control(), 0, null, ControlJson.write(message))))
                .toList();
        producer.flush();
        throwIfFailed();
        return sent.stream()
                .map(done -> Objects.requireNonNull(Futures.getUnchecked(done)).offset())
                .toList();
    }

    private Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
        try {
            return producer.send(record, noteFailure);
        } catch (KafkaException e) {
            throw Clients.problem(e);
        }
    }

    private void throwIfFailed() {
        Exception failed = failure.get();
        if (failed != null) {
            throw Clients.problem(failed);
        }
    }

    /** Drops whatever has not been waited for. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
