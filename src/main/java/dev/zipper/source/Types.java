package dev.zipper.source;

import dev.zipper.column.ColumnNames;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The Avro types that sources give their columns, and the parts of a field's type. */
public final class Types {
    public static final Schema TEXT = Schema.create(Schema.Type.STRING);
    static final Schema UUID_TEXT = logical(Schema.Type.STRING, "uuid");
    static final Schema DATE = logical(Schema.Type.INT, "date");
    static final Schema TIME = logical(Schema.Type.LONG, "time-micros");
    static final Schema BIG_DECIMAL = logical(Schema.Type.BYTES, "big-decimal");

    static final Schema UNSIGNED_LONG = decimal(20, 0);

    private Types() {}

    static Schema decimal(int precision, int scale) {
        return LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES));
    }

    static Schema timestamp(boolean instant, Times.Unit unit) {
        return logical(Schema.Type.LONG, (instant ? "timestamp-" : "local-timestamp-") + unit.suffix());
    }

    /** A union stays as it is; in a new one, null is the first branch. */
    public static Schema nullable(Schema type) {
        return type.isNullable() || type.isUnion() ? type : Schema.createUnion(Schema.create(Schema.Type.NULL), type);
    }

    /** A field whose default is null, if its type begins with null. */
    public static Schema.Field field(String name, Schema type) {
        boolean nullFirst = (type.isUnion() ? type.getTypes().getFirst() : type).getType() == Schema.Type.NULL;
        return new Schema.Field(ColumnNames.avro(name), type, null, nullFirst ? JsonProperties.NULL_VALUE : null);
    }

    /** A new field that has another's aliases. */
    public static Schema.Field renamed(Schema.Field field, String name, Schema type) {
        Schema.Field copy = field(name, type);
        field.aliases().forEach(copy::addAlias);
        return copy;
    }

    public static Schema record(String name, List<Schema.Field> fields) {
        return Schema.createRecord(name, null, "zipper", false, fields);
    }

    /** A record within a column. */
    static Schema nested(String path, List<Schema.Field> fields) {
        return Schema.createRecord(path, null, "zipper.nested", false, fields);
    }

    /** Whether a map with such keys can be an Avro map, whose keys are text. */
    static boolean isMapKey(Schema key) {
        return Stream.of(Schema.Type.STRING, Schema.Type.INT, Schema.Type.LONG).anyMatch(form -> isPlain(key, form));
    }

    /** A union's one type besides null; any other type as it is. */
    static Schema value(Schema type) {
        List<Schema> values = type.isUnion()
                ? type.getTypes().stream()
                        .filter(branch -> !branch.isNullable())
                        .toList()
                : List.of();
        return values.size() == 1 ? values.getFirst() : type;
    }

    static boolean isNested(Schema type) {
        return switch (value(type).getType()) {
            case RECORD, ARRAY, MAP, UNION -> true;
            default -> false;
        };
    }

    /** Whether its values are of that Avro type, with no logical type on it. */
    static boolean isPlain(Schema type, Schema.Type form) {
        return value(type).getType() == form && value(type).getLogicalType() == null;
    }

    private static Schema logical(Schema.Type carrier, String name) {
        Schema type = Schema.create(carrier);
        type.addProp(LogicalType.LOGICAL_TYPE_PROP, name);
        return LogicalTypes.fromSchema(type).addToSchema(Schema.create(carrier));
    }
}
