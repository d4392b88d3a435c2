package dev.zipper.sink;

import dev.zipper.kafka.Clients;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the next record that a sink will see in one chain topic. Offsets alone cannot tell: transaction markers,
 * aborted records, compaction and deleted records all leave offsets that hold nothing for it.
 */
final class ChainProbe implements AutoCloseable {
    /** An open transaction stops the consumer, so a look is cut off; the next goes on from there. */
    private static final Duration LOOK = Duration.ofSeconds(1);

    /** A record that was found may since have been deleted. */
    private static final Duration TRUST = Duration.ofSeconds(1);

    /** No record lies in [from, to). While {@code found} lasts, one is taken to lie at {@code to}. */
    private record Gap(long from, long to, Deadline found) {}

    private final Consumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Gap> gaps = new HashMap<>();

    ChainProbe(Clients clients) {
        this.consumer = clients.consumer(Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 64 * 1024,
                ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 1,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 5));
    }

    /** An offset before which no committed record lies from {@code from} on. Below {@code end}, one may lie there. */
    synchronized long skipGap(TopicPartition partition, long from, long end) {
        long start = from;
        Gap known = gaps.get(partition);
        if (known != null && known.from() <= from && from <= known.to()) {
            if (known.to() >= end || known.found().lasts()) {
                return known.to();
            }
            start = known.to();
        }
        try {
            Gap gap = look(partition, from, start, end);
            gaps.put(partition, gap);
            return gap.to();
        } catch (KafkaException e) {
            throw Clients.problem(e);
        }
    }

    /** A start before the log's own makes the consumer move up to that. */
    private Gap look(TopicPartition partition, long from, long start, long end) {
        consumer.assign(List.of(partition));
        consumer.seek(partition, start);
        Deadline deadline = new Deadline(LOOK);
        long position = start;
        while (position < end && deadline.lasts()) {
            List<ConsumerRecord<byte[], byte[]>> records =
                    consumer.poll(Duration.ofMillis(5)).records(partition);
            if (!records.isEmpty()) {
                return new Gap(from, records.getFirst().offset(), new Deadline(TRUST));
            }
            position = consumer.position(partition);
        }
        return new Gap(from, position, new Deadline(Duration.ZERO));
    }

    @Override
    public synchronized void close() {
        consumer.close();
    }
}
