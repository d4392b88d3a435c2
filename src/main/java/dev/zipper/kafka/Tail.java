package dev.zipper.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Follows some topics from their beginning, and hands their committed records to a reader for each. */
public final class Tail implements AutoCloseable {
    /** Takes the next records of one partition; there is at least one. */
    public interface Reader {
        void read(List<ConsumerRecord<byte[], byte[]>> records);
    }

    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration STALL = Duration.ofSeconds(15);

    private final Cluster cluster;
    private final Map<String, Reader> readers;
    private final List<TopicPartition> partitions;
    private final KafkaConsumer<byte[], byte[]> consumer;

    private Tail(Cluster cluster, Map<String, Reader> readers) {
        this.cluster = cluster;
        this.readers = readers;
        this.partitions = cluster.partitions(readers.keySet());
        this.consumer = cluster.clients()
                .consumer(Map.of(
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        Integer.MAX_VALUE,
                        ConsumerConfig.FETCH_MIN_BYTES_CONFIG,
                        1,
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        100));
        consumer.assign(partitions);
    }

    /** A tail that has read all that is committed by now, without waiting for any open transaction. */
    public static Tail caughtUp(Cluster cluster, Map<String, Reader> readers) {
        Tail tail = new Tail(cluster, readers);
        try {
            tail.readCommitted();
            return tail;
        } catch (RuntimeException e) {
            tail.close();
            throw e;
        }
    }

    public void readCommitted() {
        readTo(cluster.ends(partitions, IsolationLevel.READ_COMMITTED));
    }

    /** Reads up to the {@link #highWatermarks}, and so waits for the transactions that are open now. */
    public void readWritten() {
        readTo(highWatermarks());
    }

    private void readTo(Map<TopicPartition, Long> ends) {
        Instant progressed = Instant.now();
        while (!reached(ends)) {
            if (poll()) {
                progressed = Instant.now();
            } else if (Instant.now().isAfter(progressed.plus(STALL))) {
                throw Clients.problem(new TimeoutException());
            }
        }
    }

    /**
     * The offsets after all that is written by now. A transaction's markers reach its topics one by one, so only these,
     * and not the last stable offsets, are sure to include the rest of one that has been seen in part.
     */
    public Map<TopicPartition, Long> highWatermarks() {
        return cluster.ends(partitions, IsolationLevel.READ_UNCOMMITTED);
    }

    public boolean reached(Map<TopicPartition, Long> ends) {
        return ends.entrySet().stream()
                .allMatch(end -> end.getValue() == 0 || consumer.position(end.getKey()) >= end.getValue());
    }

    /** Reads what comes within a moment, and returns as soon as anything does. Says whether it has moved on. */
    public boolean poll() {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        for (TopicPartition partition : records.partitions()) {
            requireNonNull(readers.get(partition.topic())).read(records.records(partition));
        }
        return !records.isEmpty() || !records.nextOffsets().isEmpty();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
