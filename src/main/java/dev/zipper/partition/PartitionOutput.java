package dev.zipper.partition;

import dev.zipper.protocol.Report;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Where a partition's results go. They commit together with its stores. */
public interface PartitionOutput {
    /** A chain row, or with a null value its deletion. */
    void chain(byte[] key, byte @Nullable [] value);

    /** Rows for the inbox of the partition that owns their keys. */
    void forward(int partition, byte[] pack);

    void report(Report report);

    void reject(ConsumerRecord<ByteBuffer, ByteBuffer> record, String reason);
}
