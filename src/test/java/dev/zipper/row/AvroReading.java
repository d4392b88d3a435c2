package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;

/** What Avro's own decoder and conversions make of bytes. */
final class AvroReading {
    private static final GenericData DATA = new GenericData().setFastReaderEnabled(false);

    private final Schema schema;
    private final GenericDatumReader<GenericRecord> reader;
    private final GenericDatumWriter<Object> writer;

    /** A value that Avro allows and a warehouse cannot store. */
    static final class Unstorable extends RuntimeException {
        Unstorable() {
            super(null, null, false, false);
        }
    }

    AvroReading(Schema schema) {
        this.schema = schema;
        writer = new GenericDatumWriter<>(schema, DATA);
        reader = new GenericDatumReader<>(schema, schema, DATA) {
            @Override
            protected Object newMap(Object old, int size) {
                return new LinkedHashMap<>();
            }

            @Override
            protected Object newArray(Object old, int size, Schema array) {
                return new ArrayList<>();
            }
        };
    }

    /** Null unless the bytes are one whole record. */
    GenericRecord decode(byte[] bytes, int from) {
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(bytes, from, bytes.length - from, null);
        try {
            GenericRecord record = reader.read(null, decoder);
            return decoder.isEnd() ? record : null;
        } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException | UnsupportedOperationException e) {
            return null;
        }
    }

    byte[] encode(Object record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writer.write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    /** The columns as {@link ValueReader} should give them. */
    List<Object> values(GenericRecord record) {
        List<Object> values = schema.getFields().stream()
                .map(field -> value(field.schema(), record.get(field.pos())))
                .toList();
        for (Schema.Field field : schema.getFields()) {
            // Within JSON a NUL is escaped.
            boolean json = field.schema().isUnion() && field.schema().getTypes().size() > 2;
            require(json || !(values.get(field.pos()) instanceof String text && text.contains("\0")));
        }
        return values;
    }

    private static Object value(Schema schema, Object datum) {
        if (schema.isUnion()) {
            return value(schema.getTypes().get(DATA.resolveUnion(schema, datum)), datum);
        }
        if (schema.getLogicalType() != null) {
            return converted(schema, datum);
        }
        return switch (schema.getType()) {
            case INT -> (long) (Integer) datum;
            case STRING -> text(datum);
            case ENUM -> datum.toString();
            case FIXED -> ByteBuffer.wrap(((GenericFixed) datum).bytes());
            case ARRAY ->
                ((List<?>) datum)
                        .stream()
                                .map(element -> value(schema.getElementType(), element))
                                .toList();
            case MAP -> {
                Struct map = new Struct(new TreeMap<>(), false);
                ((Map<?, ?>) datum)
                        .forEach((key, member) -> map.members().put(text(key), value(schema.getValueType(), member)));
                yield map;
            }
            case RECORD -> {
                Struct record = new Struct(new TreeMap<>(), true);
                schema.getFields()
                        .forEach(field -> record.members()
                                .put(field.name(), value(field.schema(), ((GenericRecord) datum).get(field.pos()))));
                yield record;
            }
            default -> datum;
        };
    }

    private static String text(Object datum) {
        Utf8 text = (Utf8) datum;
        require(Arrays.equals(text.toString().getBytes(UTF_8), Arrays.copyOf(text.getBytes(), text.getByteLength())));
        return text.toString();
    }

    private static Object converted(Schema schema, Object datum) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
            byte[] bytes = datum instanceof GenericFixed fixed ? fixed.bytes() : Values.bytes((ByteBuffer) datum);
            require(bytes.length > 0);
            BigDecimal decimal = new Conversions.DecimalConversion().fromBytes(ByteBuffer.wrap(bytes), schema, type);
            require(decimal.precision() <= type.getPrecision());
            return decimal;
        }
        long number = ((Number) datum).longValue();
        return switch (schema.getLogicalType().getName()) {
            case "date" ->
                inCalendar(
                        new TimeConversions.DateConversion().fromInt((int) number, schema, null), LocalDate::getYear);
            case "time-millis" -> {
                require(number >= 0 && number < 86_400_000);
                yield new TimeConversions.TimeMillisConversion().fromInt((int) number, schema, null);
            }
            case "time-micros" -> {
                require(number >= 0 && number < 86_400_000_000L);
                yield new TimeConversions.TimeMicrosConversion().fromLong(number, schema, null);
            }
            case "timestamp-millis" ->
                inCalendar(
                        new TimeConversions.TimestampMillisConversion().fromLong(number, schema, null),
                        instant -> instant.atOffset(ZoneOffset.UTC).getYear());
            default ->
                inCalendar(
                        new TimeConversions.LocalTimestampMicrosConversion().fromLong(number, schema, null),
                        LocalDateTime::getYear);
        };
    }

    private static <T> T inCalendar(T moment, ToIntFunction<T> year) {
        require(year.applyAsInt(moment) >= 1 && year.applyAsInt(moment) <= 9999);
        return moment;
    }

    private static void require(boolean storable) {
        if (!storable) {
            throw new Unstorable();
        }
    }
}
