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

    final List<ConsumerRecord<ByteBuffer, ByteBuffer>> records;
    final Envelope[] envelopes;
    final long nextOffset;
    final @Nullable Log log;

    /**
     * Reads the records' envelopes. A batch has no records where there were only transaction markers.
     *
     * @param layouts throws {@link Malformed} for a schema that will never be usable; whatever else it throws comes out here
     * @param log null if the batch follows straight on the one before
     */
    public Batch(
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
            long nextOffset,
            @Nullable Log log,
            Function<SchemaRef, Layout> layouts) {
        this.records = records;
        this.nextOffset = nextOffset;
        this.log = log;
        envelopes = new Envelope[records.size()];
        EnvelopeReader reader = new EnvelopeReader(layouts);
        for (int i = 0; i < envelopes.length; i++) {
            envelopes[i] = reader.read(records.get(i));
        }
    }

    /** The offset of its first record; without one, the offset before the next. */
    public long firstOffset() {
        return records.isEmpty() ? nextOffset - 1 : records.get(0).offset();
    }
}
