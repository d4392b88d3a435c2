package dev.zipper.row;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Database;
import dev.zipper.column.Role;
import dev.zipper.protocol.Topics;
import org.apache.avro.Schema;

/** Makes sure that a row can be decoded, and that the warehouse can store it, before it is kept. */
public final class RowCheck {
    private RowCheck() {}

    /**
     * Checks every field that is kept.
     *
     * @throws Malformed saying what is wrong
     */
    public static void check(Row row, Database database) {
        if (row.length() > Topics.MAX_ROW_BYTES) {
            throw new Malformed("it has %d bytes, and the limit is %d".formatted(row.length(), Topics.MAX_ROW_BYTES));
        }
        Field[] fields = row.layout().fields;
        ByteReader in = row.rewind();
        int jsonLength = 0;
        int i = 0;
        try {
            for (; i < fields.length; i++) {
                Field field = fields[i];
                if (!Row.hasValue(field, in)) {
                    continue;
                }
                if (field.role() == Role.DROPPED) {
                    row.skip(field);
                } else {
                    jsonLength += check(field, in, row.values());
                    ValueText.checkLength(jsonLength);
                }
            }
        } catch (Malformed e) {
            throw row.inColumn(i, e);
        }
        row.requireEnd();
        DeletedFlag.of(row);
        if (database != Database.POSTGRESQL) {
            new Capacity(database, row).check();
        }
    }

    /** Gives the length of the value as JSON, or 0 if it is not nested. */
    private static int check(Field field, ByteReader in, ValueReader values) {
        AvroType type = field.type;
        switch (type.form) {
            case FLOAT, DOUBLE -> in.skip(field.size);
            case BOOLEAN -> values.bool();
            case STRING -> {
                int start = in.skipBytes();
                if (!isPlainAscii(in.array(), start, in.position())) {
                    ValueReader.requireUtf8(in.array(), start, in.position());
                    requireNoNul(in.array(), start, in.position());
                }
            }
            case INT -> Ranges.check(type, in.readInt());
            case LONG -> Ranges.check(type, in.readLong());
            default -> {
                if (type.logical == AvroType.Logical.DECIMAL) {
                    int start = type.form == Schema.Type.FIXED ? in.skip(type.size) : in.skipBytes();
                    if (!Ranges.surelyFits(in.position() - start, type.precision)) {
                        Ranges.decimal(in.array(), start, in.position(), type.precision, type.scale);
                    }
                    return 0;
                }
                Object value = values.read(type);
                if (value != null && field.column.type().kind() == ColumnType.Kind.JSON) {
                    return ValueText.json(value).length();
                }
                if (value instanceof String text && text.indexOf(0) >= 0) {
                    throw holdsNul();
                }
            }
        }
        return 0;
    }

    private static boolean isPlainAscii(byte[] bytes, int from, int to) {
        int signs = 0;
        for (int i = from; i < to; i++) {
            signs |= bytes[i] - 1;
        }
        return signs >= 0;
    }

    private static void requireNoNul(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (bytes[i] == 0) {
                throw holdsNul();
            }
        }
    }

    private static Malformed holdsNul() {
        return new Malformed("text holds a NUL character, which the warehouse cannot store");
    }
}
