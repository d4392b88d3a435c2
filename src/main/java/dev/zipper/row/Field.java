package dev.zipper.row;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import dev.zipper.column.Column;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.Role;
import dev.zipper.column.Roles;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** One field of a writer's schema. The usual union of null and one type is taken apart here, once. */
final class Field {
    /** The ways to pass over a value. */
    enum Width {
        FIXED,
        VARINT,
        COUNTED,
        NESTED
    }

    final Column column;
    final AvroType type;

    /** For a union of null and one type, the byte that picks null; else -1. */
    final int nullByte;

    /** For such a union, the byte that picks the value; else -1. */
    final int valueByte;

    final Width width;

    /** The length of a value of {@link Width#FIXED}. */
    final int size;

    /** Equal for two fields only if equal bytes, after the union's byte, are equal values. */
    final String encoding;

    Field(Schema.Field field, Roles roles) {
        Schema schema = field.schema();
        boolean optional = schema.isUnion() && schema.getTypes().size() == 2 && schema.isNullable();
        int nullBranch = optional && schema.getTypes().getFirst().isNullable() ? 0 : 1;
        nullByte = optional ? nullBranch * 2 : -1;
        valueByte = optional ? 2 - nullByte : -1;
        Schema valueSchema = optional ? schema.getTypes().get(1 - nullBranch) : schema;
        type = AvroType.of(valueSchema);
        boolean onlyBranch = type.form == Schema.Type.UNION && type.parts.size() == 1;
        List<String> names = Stream.concat(Stream.of(field.name()), field.aliases().stream())
                .map(ColumnNames::fold)
                .distinct()
                .toList();
        column = new Column(
                ColumnNames.avro(field.name()),
                names,
                (onlyBranch ? type.parts.getFirst() : type).columnType(),
                roles.of(names));
        width = switch (type.form) {
            case NULL, BOOLEAN, FLOAT, DOUBLE, FIXED -> Width.FIXED;
            case INT, LONG, ENUM -> Width.VARINT;
            case STRING, BYTES -> Width.COUNTED;
            case RECORD, ARRAY, MAP, UNION -> Width.NESTED;
        };
        size = switch (type.form) {
            case BOOLEAN -> 1;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            default -> type.size;
        };
        encoding = width == Width.NESTED
                ? valueSchema.toString()
                : type.form + " " + type.logical + " " + size + " " + type.precision + " " + type.scale + " "
                        + type.names;
    }

    boolean optional() {
        return nullByte >= 0;
    }

    /** Whether its values are of that Avro type, with no logical type on it. */
    boolean isPlain(Schema.Type form) {
        return type.form == form && type.logical == AvroType.Logical.NONE;
    }

    boolean fingerprinted() {
        return role() == Role.KEY || role().compared();
    }

    Role role() {
        return column.role();
    }
}
