package dev.zipper.warehouse;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.column.Database;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Instants are kept in UTC in a {@code TIMESTAMP}, so that no session's zone plays a part. */
final class OracleTypes implements ColumnTypes {
    private static final int BINARY_FLOAT = 100;
    private static final int BINARY_DOUBLE = 101;

    @Override
    public String sql(ColumnType type, int width) {
        ColumnType stored = asStored(type);
        return switch (stored.kind()) {
            case DECIMAL -> "NUMBER(" + stored.precision() + "," + stored.scale() + ")";
            case FLOAT -> "BINARY_FLOAT";
            case DOUBLE -> "BINARY_DOUBLE";
            case BYTES -> "RAW(" + (width > 0 ? width : Database.ORACLE_RAW_BYTES) + ")";
            case DATE -> "DATE";
            case LOCAL_TIMESTAMP -> "TIMESTAMP(6)";
            default -> "VARCHAR2(" + (width > 0 ? width : Database.ORACLE_TEXT_BYTES) + " BYTE)";
        };
    }

    @Override
    public ColumnType asStored(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ColumnType.decimal(1, 0);
            case INT -> ColumnType.decimal(10, 0);
            case LONG -> ColumnType.decimal(19, 0);
            case NULL, BIG_DECIMAL, JSON, TIME, NANO_TIMESTAMP -> ColumnType.of(Kind.TEXT);
            case TIMESTAMP, LOCAL_TIMESTAMP -> new ColumnType(Kind.LOCAL_TIMESTAMP, 6, 0);
            default -> type;
        };
    }

    /** The driver calls a {@code DATE} a timestamp without fractions, and gives a plain {@code NUMBER} no precision. */
    @Override
    public @Nullable ColumnType read(StoredColumn column) {
        return switch (column.jdbcType()) {
            case Types.NUMERIC, Types.DECIMAL ->
                column.size() == 0
                        ? ColumnType.of(Kind.BIG_DECIMAL)
                        : column.digits() < 0 ? null : ColumnType.decimal(column.size(), column.digits());
            case BINARY_FLOAT, Types.REAL -> ColumnType.of(Kind.FLOAT);
            case BINARY_DOUBLE, Types.DOUBLE -> ColumnType.of(Kind.DOUBLE);
            case Types.VARCHAR -> ColumnType.of(Kind.TEXT);
            case Types.VARBINARY -> ColumnType.of(Kind.BYTES);
            case Types.DATE, Types.TIMESTAMP ->
                column.digits() == 0
                        ? ColumnType.of(Kind.DATE)
                        : new ColumnType(Kind.LOCAL_TIMESTAMP, column.digits(), 0);
            default -> null;
        };
    }

    @Override
    public boolean isCutShort(StoredColumn column, int width) {
        return switch (column.jdbcType()) {
            case Types.VARCHAR -> column.size() < (width > 0 ? width : Database.ORACLE_TEXT_BYTES);
            case Types.VARBINARY -> column.size() < (width > 0 ? width : Database.ORACLE_RAW_BYTES);
            default -> false;
        };
    }
}
