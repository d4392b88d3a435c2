package dev.zipper.local;

import java.io.IOException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;

/**
 * Decodes the records of one chain schema straight into Connect's structs, with the types that Confluent's converter
 * gives them. Only {@code time-micros} differs: it becomes text, since Debezium's sink binds its own type for it as a
 * timestamp, by which PostgreSQL cannot find a key to delete.
 */
final class ConnectRows {
    interface Reader {
        Object read(Decoder in) throws IOException;
    }

    private record Mapping(SchemaBuilder schema, Reader reader) {}

    private final List<Reader> readers = new ArrayList<>();
    private final org.apache.kafka.connect.data.Schema schema;

    /** @param asText whether every value becomes text instead */
    ConnectRows(Schema record, boolean asText) {
        SchemaBuilder struct = SchemaBuilder.struct().name(record.getFullName());
        for (Schema.Field field : record.getFields()) {
            boolean nullable = field.schema().isUnion();
            Schema type = nullable ? field.schema().getTypes().get(1) : field.schema();
            Mapping mapping = asText ? new Mapping(SchemaBuilder.string(), ValueTexts.reader(type)) : mapping(type);
            if (type.getObjectProp("connect.parameters") instanceof Map<?, ?> parameters) {
                parameters.forEach((name, value) -> mapping.schema().parameter(name.toString(), value.toString()));
            }
            struct.field(field.name(), (nullable ? mapping.schema().optional() : mapping.schema()).build());
            readers.add(mapping.reader());
        }
        schema = struct.build();
    }

    SchemaAndValue read(Decoder in) throws IOException {
        Struct row = new Struct(schema);
        for (Field field : schema.fields()) {
            if (!field.schema().isOptional() || in.readIndex() == 1) {
                row.put(field, readers.get(field.index()).read(in));
            }
        }
        return new SchemaAndValue(schema, row);
    }

    private static Mapping mapping(Schema type) {
        if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            org.apache.kafka.connect.data.Schema scaled = Decimal.schema(decimal.getScale());
            return new Mapping(
                    Decimal.builder(decimal.getScale()),
                    in -> Decimal.toLogical(scaled, in.readBytes(null).array()));
        }
        return switch (String.valueOf(type.getProp("logicalType"))) {
            case "date" -> new Mapping(Date.builder(), in -> Date.toLogical(Date.SCHEMA, in.readInt()));
            case "time-millis" -> new Mapping(Time.builder(), in -> Time.toLogical(Time.SCHEMA, in.readInt()));
            case "time-micros" ->
                new Mapping(
                        SchemaBuilder.string(),
                        in -> LocalTime.ofNanoOfDay(in.readLong() * 1000).toString());
            case "timestamp-millis" ->
                new Mapping(Timestamp.builder(), in -> Timestamp.toLogical(Timestamp.SCHEMA, in.readLong()));
            default -> plain(type);
        };
    }

    /** Bytes stay in a buffer of their own size: unlike arrays, those are equal when the sink compares two keys. */
    private static Mapping plain(Schema type) {
        return switch (type.getType()) {
            case BOOLEAN -> new Mapping(SchemaBuilder.bool(), Decoder::readBoolean);
            case INT -> new Mapping(SchemaBuilder.int32(), Decoder::readInt);
            case LONG -> new Mapping(SchemaBuilder.int64().name(type.getProp("connect.name")), Decoder::readLong);
            case FLOAT -> new Mapping(SchemaBuilder.float32(), Decoder::readFloat);
            case DOUBLE -> new Mapping(SchemaBuilder.float64(), Decoder::readDouble);
            case STRING -> new Mapping(SchemaBuilder.string(), Decoder::readString);
            case BYTES -> new Mapping(SchemaBuilder.bytes(), in -> in.readBytes(null));
            default -> throw new DataException("A chain has no column of the type " + type.getType() + ".");
        };
    }
}
