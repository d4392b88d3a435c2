package dev.zipper.partition;

import dev.zipper.registry.SchemaRef;
import dev.zipper.row.Layout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A stretch of one partition of the snapshot topic, with its schemas looked up. It is matched and committed whole. */
public final class Batch {
    /**
     * What the broker said of the partition when reading began or jumped.
     *
     * @param start the offset before which it has nothing any more
     */
    public record Log(String topicId, long start) {}

    final List<? extends ConsumerRecord<ByteBuffer, ?>> records;
    final Arrival[] arrivals;
    final long nextOffset;
    final @Nullable Log log;

    /**
     * A batch has no records where there were only transaction markers.
     *
     * @param records whose values are buffers, or what {@link ArrivalReader#readAhead} has made of those
     * @param layouts throws {@link Malformed} for a schema that will never be usable; whatever else it throws comes out here
     * @param log null if the batch follows straight on the one before
     */
    public Batch(
            List<? extends ConsumerRecord<ByteBuffer, ?>> records,
            long nextOffset,
            @Nullable Log log,
            Function<SchemaRef, Layout> layouts) {
        this.records = records;
        this.nextOffset = nextOffset;
        this.log = log;
        arrivals = new Arrival[records.size()];
        ArrivalReader reader = new ArrivalReader(layouts);
        for (int i = 0; i < arrivals.length; i++) {
            ConsumerRecord<ByteBuffer, ?> record = records.get(i);
            arrivals[i] = record.value() instanceof Arrival read
                    ? read
                    : reader.read(record.headers(), (ByteBuffer) record.value());
        }
    }

    /** A record as it came. */
    ConsumerRecord<ByteBuffer, ByteBuffer> original(int index) {
        ConsumerRecord<ByteBuffer, ?> record = records.get(index);
        ConsumerRecord<ByteBuffer, ByteBuffer> original = new ConsumerRecord<>(
                record.topic(), record.partition(), record.offset(), record.key(), arrivals[index].value());
        record.headers().forEach(original.headers()::add);
        return original;
    }

    public int size() {
        return records.size();
    }

    /** The offset of its first record; without one, the offset before the next. */
    public long firstOffset() {
        return records.isEmpty() ? nextOffset - 1 : records.getFirst().offset();
    }
}
