package dev.zipper.setup;

import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Tells from a table's summary whether it has accepted a snapshot since it was made or reset. */
record Histories(Clients clients) {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    boolean exists(Topics topics) {
        TopicPartition summary = new TopicPartition(topics.summary(), 0);
        try (Consumer<byte[], byte[]> consumer =
                clients.consumer(Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10))) {
            consumer.assign(List.of(summary));
            long end =
                    Objects.requireNonNull(consumer.endOffsets(List.of(summary)).get(summary));
            Instant deadline = Instant.now().plus(LIMIT);
            byte[] last = null;
            while (consumer.position(summary) < end) {
                if (Instant.now().isAfter(deadline)) {
                    throw new TimeoutException();
                }
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(50))) {
                    last = record.value();
                }
            }
            return last != null
                    && !Json.read(last, Summary.class).catalog().columns().isEmpty();
        } catch (KafkaException e) {
            throw Clients.problem(e);
        }
    }
}
