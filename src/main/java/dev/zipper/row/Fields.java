package dev.zipper.row;

import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Roles;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A row's fields one by one, for those who make other rows of them. Damaged bytes throw {@link Malformed}. */
public final class Fields {
    private Fields() {}

    /** A view for rows of any record schema, to which no table's settings apply. */
    public static Row view(Schema schema) {
        return new Row(new Layout(schema, Roles.keyedBy(List.of())), new byte[0], 0, 0);
    }

    /** Where the last field ends, in a view that reaches past it. */
    public static int end(Row row) {
        ByteReader in = row.rewind();
        for (Field field : row.layout().fields) {
            if (Row.hasValue(field, in)) {
                row.skip(field);
            }
        }
        return in.position();
    }

    /** Whether a union of null and one type says null. */
    public static boolean isNull(Row row, int field) {
        return row.open(field) == null;
    }

    public static void appendAll(Row row, ByteWriter out) {
        out.append(row.array(), row.offset(0), row.offset(0) + row.length());
    }

    /** The field's bytes, with that of its union. */
    public static void appendWhole(Row row, int field, ByteWriter out) {
        int to = row.offset(field + 1);
        out.append(row.array(), row.offset(field), to);
    }

    /** The bytes of a value that is not NULL, without that of its union. */
    public static void appendValue(Row row, int field, ByteWriter out) {
        out.append(row.array(), requireNonNull(row.open(field)).position(), row.offset(field + 1));
    }

    /** The value as {@link ValueReader} would give it if the field had a type to which its own has been widened. */
    public static @Nullable Object value(Row row, int field, ColumnType type) {
        Object value = row.value(field);
        if (!(value instanceof Number number)) {
            return value;
        }
        return switch (type.kind()) {
            case DOUBLE -> number.doubleValue();
            case DECIMAL -> Values.exact(number).setScale(type.scale());
            case BIG_DECIMAL -> text(number);
            default -> number;
        };
    }

    public static @Nullable String text(Row row, int field) {
        return text(row.value(field));
    }

    /** A value as exact text, with nested ones as JSON. */
    public static @Nullable String text(@Nullable Object value) {
        return value == null ? null : ValueText.exact(value);
    }
}
