package dev.zipper.stream;

import com.google.common.collect.Iterables;
import dev.zipper.partition.Batch;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;

/** Carries a batch through Kafka Streams, which takes only bytes from a consumer, as the one header of an empty record. */
record BatchHeader(Batch batch) implements Header {
    private static final byte[] EMPTY = {};

    @Override
    public String key() {
        return "zipper.batch";
    }

    @Override
    public byte[] value() {
        return EMPTY;
    }

    /** Gives a folded record's batch, and any other record's bytes. */
    static final class Unfolder implements Deserializer<Object> {
        @Override
        public Object deserialize(String topic, byte[] data) {
            return data;
        }

        @Override
        public Object deserialize(String topic, Headers headers, byte[] data) {
            return Iterables.getFirst(headers, null) instanceof BatchHeader header ? header.batch() : data;
        }
    }
}
