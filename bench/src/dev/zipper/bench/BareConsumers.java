package dev.zipper.bench;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** A consumer for each core, in no group, which counts records and copies none. */
final class BareConsumers implements Reader {
    private final List<KafkaConsumer<ByteBuffer, ByteBuffer>> consumers;

    BareConsumers(Tuning tuning, String topic) {
        consumers = IntStream.range(0, Tuning.THREADS)
                .mapToObj(share -> {
                    KafkaConsumer<ByteBuffer, ByteBuffer> consumer = new KafkaConsumer<>(
                            tuning.consumer(), new ByteBufferDeserializer(), new ByteBufferDeserializer());
                    consumer.assign(Feed.partitions(topic).stream()
                            .filter(partition -> partition.partition() % Tuning.THREADS == share)
                            .toList());
                    return consumer;
                })
                .toList();
    }

    @Override
    public long read(long rows) {
        AtomicLong seen = new AtomicLong();
        consumers.parallelStream().forEach(consumer -> {
            while (seen.get() < rows) {
                seen.addAndGet(consumer.poll(Duration.ofMillis(5)).count());
            }
        });
        return seen.get();
    }

    @Override
    public void close() {
        consumers.forEach(KafkaConsumer::close);
    }
}
