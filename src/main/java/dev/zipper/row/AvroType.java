package dev.zipper.row;

import dev.zipper.column.ColumnType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** An Avro schema, compiled for reading. A recursive schema gives a cyclic graph. */
final class AvroType {
    /** How the bytes are to be understood. */
    enum Logical {
        NONE,
        DECIMAL,
        BIG_DECIMAL,
        UUID,
        DURATION,
        DATE,
        TIME,
        TIMESTAMP,
        LOCAL_TIMESTAMP
    }

    final Schema.Type form;
    final Logical logical;

    /** A fixed's length. */
    final int size;

    /** A decimal's digits, or a time's digits after the second. */
    final int precision;

    final int scale;

    /** The range of an int or a long that a warehouse can store. */
    final long least;

    final long greatest;

    /** An enum's symbols, or a record's field names. */
    final List<String> names;

    /** A record's fields, a union's branches, or an array's or map's element. */
    final List<AvroType> parts = new ArrayList<>();

    private AvroType(Schema schema, Map<Schema, AvroType> compiled) {
        compiled.put(schema, this);
        form = schema.getType();
        size = form == Schema.Type.FIXED ? schema.getFixedSize() : 0;
        LogicalType declared = schema.getLogicalType();
        String name = declared == null ? "" : declared.getName();
        logical = logical(name, form);
        if (declared instanceof LogicalTypes.Decimal decimal) {
            precision = decimal.getPrecision();
            scale = decimal.getScale();
        } else {
            precision = name.endsWith("-millis") ? 3 : name.endsWith("-micros") ? 6 : name.endsWith("-nanos") ? 9 : 0;
            scale = 0;
        }
        least = Ranges.least(logical, precision);
        greatest = Ranges.greatest(logical, precision);
        names = switch (form) {
            case ENUM -> schema.getEnumSymbols();
            case RECORD -> schema.getFields().stream().map(Schema.Field::name).toList();
            default -> List.of();
        };
        for (Schema part : parts(schema)) {
            AvroType known = compiled.get(part);
            parts.add(known != null ? known : new AvroType(part, compiled));
        }
    }

    static AvroType of(Schema schema) {
        return new AvroType(schema, new IdentityHashMap<>());
    }

    private static List<Schema> parts(Schema schema) {
        return switch (schema.getType()) {
            case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
            case UNION -> schema.getTypes();
            case ARRAY -> List.of(schema.getElementType());
            case MAP -> List.of(schema.getValueType());
            default -> List.of();
        };
    }

    private static Logical logical(String name, Schema.Type form) {
        return switch (name) {
            case "decimal" -> Logical.DECIMAL;
            case "big-decimal" -> Logical.BIG_DECIMAL;
            case "uuid" -> form == Schema.Type.FIXED ? Logical.UUID : Logical.NONE;
            case "duration" -> Logical.DURATION;
            case "date" -> Logical.DATE;
            case "time-millis", "time-micros" -> Logical.TIME;
            case "timestamp-millis", "timestamp-micros", "timestamp-nanos" -> Logical.TIMESTAMP;
            case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" -> Logical.LOCAL_TIMESTAMP;
            default -> Logical.NONE;
        };
    }

    ColumnType columnType() {
        return switch (logical) {
            case DECIMAL -> ColumnType.decimal(precision, scale);
            case BIG_DECIMAL -> ColumnType.of(ColumnType.Kind.BIG_DECIMAL);
            case UUID, DURATION -> ColumnType.of(ColumnType.Kind.TEXT);
            case DATE -> ColumnType.of(ColumnType.Kind.DATE);
            case TIME -> new ColumnType(ColumnType.Kind.TIME, precision, 0);
            case TIMESTAMP -> timestamp(ColumnType.Kind.TIMESTAMP);
            case LOCAL_TIMESTAMP -> timestamp(ColumnType.Kind.LOCAL_TIMESTAMP);
            case NONE -> ColumnType.of(plainKind());
        };
    }

    private ColumnType timestamp(ColumnType.Kind kind) {
        return precision == 9 ? ColumnType.of(ColumnType.Kind.NANO_TIMESTAMP) : new ColumnType(kind, precision, 0);
    }

    private ColumnType.Kind plainKind() {
        return switch (form) {
            case NULL -> ColumnType.Kind.NULL;
            case BOOLEAN -> ColumnType.Kind.BOOLEAN;
            case INT -> ColumnType.Kind.INT;
            case LONG -> ColumnType.Kind.LONG;
            case FLOAT -> ColumnType.Kind.FLOAT;
            case DOUBLE -> ColumnType.Kind.DOUBLE;
            case STRING, ENUM -> ColumnType.Kind.TEXT;
            case BYTES, FIXED -> ColumnType.Kind.BYTES;
            case RECORD, ARRAY, MAP, UNION -> ColumnType.Kind.JSON;
        };
    }
}
