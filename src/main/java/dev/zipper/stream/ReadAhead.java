package dev.zipper.stream;

import dev.zipper.partition.ArrivalReader;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** The main consumer's deserializer of values. It has rows hashed at once, and leaves all else in its buffer. */
final class ReadAhead implements Deserializer<Object> {
    private final Wiring wiring;
    private final String snapshots;
    private @Nullable ArrivalReader reader;

    ReadAhead(Wiring wiring) {
        this.wiring = wiring;
        snapshots = wiring.topics().snapshots();
    }

    void beginPoll() {
        reader = new ArrivalReader(ref -> wiring.layouts().layout(ref, System.nanoTime()));
    }

    @Override
    public Object deserialize(String topic, byte[] data) {
        return ByteBuffer.wrap(data);
    }

    @Override
    public Object deserialize(String topic, Headers headers, ByteBuffer data) {
        if (reader == null || !topic.equals(snapshots)) {
            return data;
        }
        try {
            return reader.readAhead(headers, data);
        } catch (LayoutLookup.NotYet e) {
            // The rest of this poll is read when it is folded, which may wait for the registry.
            reader = null;
            return data;
        }
    }
}
