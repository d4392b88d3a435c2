package dev.zipper.row;

import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import com.google.common.base.Utf8;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Database;
import dev.zipper.column.Role;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the values that PostgreSQL can store, and MySQL or Oracle cannot. */
record Capacity(Database database, Row row) {
    /** Throws {@link Malformed} for the first. */
    void check() {
        Field[] fields = row.layout().fields;
        for (int i = 0; i < fields.length; i++) {
            Object value = isAtRisk(fields[i].column) ? row.value(i) : null;
            String fault = value == null ? null : fault(fields[i].column, value);
            if (fault != null) {
                throw row.inColumn(i, new Malformed(fault));
            }
        }
    }

    private boolean isAtRisk(Column column) {
        return column.role().shown()
                && switch (database.carried(column).kind()) {
                    case FLOAT, DOUBLE -> database == Database.MYSQL;
                    case TEXT, JSON, BYTES, BIG_DECIMAL -> database == Database.ORACLE || column.role() == Role.KEY;
                    default -> false;
                };
    }

    private @Nullable String fault(Column column, Object value) {
        ColumnType.Kind kind = column.type().kind();
        if (kind == ColumnType.Kind.FLOAT || kind == ColumnType.Kind.DOUBLE) {
            return Double.isFinite(((Number) value).doubleValue())
                    ? null
                    : "it is %s, which %s cannot store".formatted(value, database.title());
        }
        boolean key = column.role() == Role.KEY;
        int length = kind == ColumnType.Kind.BYTES
                ? ((ByteBuffer) value).remaining()
                : Utf8.encodedLength(kind == ColumnType.Kind.JSON ? ValueText.json(value) : ValueText.exact(value));
        int limit = key
                ? database.keyBytes(row.layout().keyFields.length)
                : kind == ColumnType.Kind.BYTES ? Database.ORACLE_RAW_BYTES : Database.ORACLE_TEXT_BYTES;
        if (length > limit) {
            return "it has %d bytes, and %s stores %d there".formatted(length, database.title(), limit);
        }
        return length == 0 && key && database == Database.ORACLE
                ? "it is empty, which Oracle takes for a NULL key"
                : null;
    }
}
