package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the versions that {@link TextbookJoin} has written. */
final class TextbookChain implements AutoCloseable {
    private final KafkaConsumer<byte[], byte[]> consumer;

    TextbookChain(Settings settings, String topic) {
        // Only this level sees the end of a transaction whose markers are still on their way.
        consumer = new Clients(settings).consumer(Map.of(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted"));
        consumer.assign(Feed.partitions(topic));
    }

    /** What has come since the last call. */
    Outcome read(LocalDate date) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        Outcome outcome = Outcome.NONE;
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                long id = Long.parseLong(new String(record.key(), UTF_8));
                ByteBuffer version = ByteBuffer.wrap(record.value());
                if (version.getInt() == date.toEpochDay()) {
                    outcome = outcome.open(id);
                }
                if (version.getInt() == date.toEpochDay()) {
                    outcome = outcome.close(id);
                }
            }
        }
        return outcome;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
