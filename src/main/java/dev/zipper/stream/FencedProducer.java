package dev.zipper.stream;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The producer of a stream thread. It tells {@link Transaction} how each one ends, and never commits one without an offset.
 *
 * <p>The broker learns that a thread has lost its tasks only from the offsets that it commits. A task that has resumed an
 * application works from a punctuator and has consumed nothing, so a thread that was frozen could otherwise commit over
 * the work of its successor.
 */
final class FencedProducer extends KafkaProducer<byte[], byte[]> {
    private final TopicPartition unread;

    /** @param unread any partition that the group does not consume, whose offset therefore means nothing */
    FencedProducer(Map<String, Object> properties, TopicPartition unread) {
        super(properties, new ByteArraySerializer(), new ByteArraySerializer());
        this.unread = unread;
    }

    @Override
    public void initTransactions() {
        Transaction.end(false);
        super.initTransactions();
    }

    @Override
    public void sendOffsetsToTransaction(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        super.sendOffsetsToTransaction(offsets.isEmpty() ? Map.of(unread, new OffsetAndMetadata(0)) : offsets, group);
    }

    @Override
    public void commitTransaction() {
        super.commitTransaction();
        Transaction.end(true);
    }

    @Override
    public void abortTransaction() {
        Transaction.end(false);
        super.abortTransaction();
    }
}
