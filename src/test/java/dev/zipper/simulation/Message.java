package dev.zipper.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.protocol.Run;
import dev.zipper.registry.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A record for the snapshot topic. */
public record Message(byte @Nullable [] value, Map<String, String> headers) {
    /** Avro's own conversions, so that tests write and read dates and decimals as Java's types. */
    public static final GenericData LOGICAL_TYPES = new GenericData();

    static {
        LOGICAL_TYPES.addLogicalTypeConversion(new Conversions.DecimalConversion());
        LOGICAL_TYPES.addLogicalTypeConversion(new TimeConversions.DateConversion());
        LOGICAL_TYPES.addLogicalTypeConversion(new TimeConversions.TimestampMillisConversion());
        LOGICAL_TYPES.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
    }

    /** A row, written by Avro's own writer. A column that the map lacks is NULL. */
    public static Message of(int schemaId, Schema schema, Map<String, ?> row, Map<String, String> headers) {
        GenericRecord record = new GenericData.Record(schema);
        schema.getFields().forEach(field -> record.put(field.pos(), row.get(field.name())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(WireFormat.prefix(schemaId));
        try {
            new GenericDatumWriter<GenericRecord>(schema, LOGICAL_TYPES)
                    .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Message(bytes.toByteArray(), headers);
    }

    public static Map<String, String> headers(Run run) {
        return run.name().isEmpty()
                ? Map.of(Run.DATE_HEADER, run.date().toString())
                : Map.of(Run.DATE_HEADER, run.date().toString(), Run.NAME_HEADER, run.name());
    }

    public Headers kafkaHeaders() {
        Headers all = new RecordHeaders();
        headers.forEach((name, text) -> all.add(name, text.getBytes(UTF_8)));
        return all;
    }

    public ConsumerRecord<ByteBuffer, ByteBuffer> asRead(int partition, long offset) {
        ConsumerRecord<ByteBuffer, ByteBuffer> record =
                new ConsumerRecord<>("snapshots", partition, offset, null, Utils.wrapNullable(value));
        kafkaHeaders().forEach(record.headers()::add);
        return record;
    }
}
