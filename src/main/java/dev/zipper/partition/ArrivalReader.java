package dev.zipper.partition;

import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Run;
import dev.zipper.registry.SchemaRef;
import dev.zipper.row.DateColumn;
import dev.zipper.row.Layout;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.function.Function;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Does the part of matching that needs no state: the envelope, the date and the hashes. A consumer should have it read
 * each value as soon as that is decompressed, while the bytes are in the processor's cache. It remembers the faults of
 * schemas, so it serves one poll.
 */
public final class ArrivalReader {
    private final EnvelopeReader envelopes;
    private final DateColumn dateColumn = new DateColumn();
    private final HashedRow.Hasher hasher = new HashedRow.Hasher();
    private @Nullable Run lastRun;

    /** @param layouts throws {@link Malformed} for a schema that will never be usable; whatever else it throws is passed on */
    public ArrivalReader(Function<SchemaRef, Layout> layouts) {
        envelopes = new EnvelopeReader(layouts);
    }

    /** What may stand for the value in a record of a {@link Batch}. */
    public Object readAhead(Headers headers, ByteBuffer value) {
        return read(headers, value);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The offset is added; a consumer's buffers are on the heap.
    Arrival read(Headers headers, @Nullable ByteBuffer value) {
        Envelope envelope = envelopes.read(headers, value);
        Run run = envelope.run();
        Layout layout = envelope.layout();
        if (value == null) {
            return new Arrival(
                    null,
                    run,
                    null,
                    "it has no value, and may be a deletion. Send deletions as rows, with a 'deleted-column'");
        }
        if (layout == null) {
            return new Arrival(value, run, null, envelope.fault());
        }
        int from = value.arrayOffset() + value.position() + envelope.prefixLength();
        int to = value.arrayOffset() + value.limit();
        try {
            if (run == null) {
                run = run(dateColumn.of(hasher.view(layout, value.array(), from, to)), envelope.runName());
            }
            return new Arrival(value, run, hasher.hash(layout, value.array(), from, to), null);
        } catch (Malformed e) {
            return new Arrival(value, run, null, e.getMessage());
        }
    }

    private Run run(LocalDate date, String name) {
        if (lastRun == null || !lastRun.date().equals(date) || !lastRun.name().equals(name)) {
            lastRun = new Run(date, name);
        }
        return lastRun;
    }
}
