package dev.zipper.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Writes the chain topic to a table in memory, decoding it with Avro's own reader. Every record must change the table. */
final class SimulatedSink {
    private final SimulatedTopics topics;
    private final long[] positions;
    private final Map<ByteBuffer, Map<String, String>> rows = new HashMap<>();
    private final Map<SchemaRef, GenericDatumReader<GenericRecord>> readers = new HashMap<>();
    private long records;

    SimulatedSink(SimulatedTopics topics) {
        this.topics = topics;
        positions = new long[topics.chain.size()];
    }

    /** Writes what it can, and says whether that was all. */
    boolean catchUp() {
        boolean all = true;
        for (int i = 0; i < positions.length; i++) {
            positions[i] = topics.chain.get(i).read(positions[i], Integer.MAX_VALUE, (offset, record) -> write(record));
            all &= positions[i] == topics.chain.get(i).end();
        }
        return all;
    }

    private void write(SimulatedTopics.Chained record) {
        records++;
        ByteBuffer key = ByteBuffer.wrap(record.key());
        if (record.value() == null) {
            assertThat(rows.remove(key)).as("the row that a tombstone deletes").isNotNull();
        } else {
            Map<String, String> row = decode(record.value());
            assertThat(row).as("the key within the value").containsAllEntriesOf(decode(record.key()));
            assertThat(rows.put(key, row)).as("the row that an upsert changes").isNotEqualTo(row);
        }
    }

    private Map<String, String> decode(byte[] framed) {
        GenericDatumReader<GenericRecord> reader =
                readers.computeIfAbsent(WireFormat.fromPrefix(framed, 0, framed.length), ref -> {
                    Schema schema = topics.schema(ref);
                    return new GenericDatumReader<>(schema, schema, Message.LOGICAL_TYPES);
                });
        try {
            BinaryDecoder in = DecoderFactory.get()
                    .binaryDecoder(framed, WireFormat.PREFIX_BYTES, framed.length - WireFormat.PREFIX_BYTES, null);
            GenericRecord record = reader.read(null, in);
            assertThat(in.isEnd()).isTrue();
            Map<String, String> row = new TreeMap<>();
            for (Schema.Field field : record.getSchema().getFields()) {
                if (record.get(field.pos()) != null) {
                    row.put(field.name(), record.get(field.pos()).toString());
                }
            }
            return row;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void clear(boolean emptyTarget) {
        topics.chain.forEach(log -> log.deleteBefore(log.end()));
        if (emptyTarget) {
            rows.clear();
        }
    }

    List<Map<String, String>> rows() {
        return List.copyOf(rows.values());
    }

    long records() {
        return records;
    }
}
