package dev.zipper.warehouse;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import org.jspecify.annotations.Nullable;

/** Instants are kept in UTC in a {@code datetime}, since a {@code timestamp} reaches only from 1970 to 2038. */
final class MySqlTypes implements ColumnTypes {
    /**
     * Both compare code points and count trailing spaces. Each server knows one of the two, and takes the other for a
     * comment.
     */
    private static final String EXACT = " COLLATE /*M! utf8mb4_nopad_bin */ /*!80017 utf8mb4_0900_bin */";

    @Override
    public String sql(ColumnType type, int width) {
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case INT -> "int";
            case LONG -> "bigint";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case NULL, BIG_DECIMAL, TEXT, JSON, NANO_TIMESTAMP ->
                (width > 0 ? "varchar(" + width + ")" : "mediumtext") + EXACT;
            case BYTES -> width > 0 ? "varbinary(" + width + ")" : "mediumblob";
            case DATE -> "date";
            case TIME -> "time(6)";
            case TIMESTAMP, LOCAL_TIMESTAMP -> "datetime(6)";
        };
    }

    @Override
    public ColumnType asStored(ColumnType type) {
        return switch (type.kind()) {
            case NULL, BIG_DECIMAL, JSON, NANO_TIMESTAMP -> ColumnType.of(Kind.TEXT);
            case TIME -> new ColumnType(Kind.TIME, 6, 0);
            case TIMESTAMP, LOCAL_TIMESTAMP -> new ColumnType(Kind.LOCAL_TIMESTAMP, 6, 0);
            default -> type;
        };
    }

    /** The size of a time is that of its text. */
    @Override
    public @Nullable ColumnType read(StoredColumn column) {
        return switch (column.typeName()) {
            case "TINYINT" -> ColumnType.of(Kind.BOOLEAN);
            case "SMALLINT", "MEDIUMINT", "INT" -> ColumnType.of(Kind.INT);
            case "BIGINT" -> ColumnType.of(Kind.LONG);
            case "FLOAT" -> ColumnType.of(Kind.FLOAT);
            case "DOUBLE" -> ColumnType.of(Kind.DOUBLE);
            case "DECIMAL" -> ColumnType.decimal(column.size(), column.digits());
            case "CHAR", "VARCHAR", "TINYTEXT", "TEXT", "MEDIUMTEXT", "LONGTEXT" -> ColumnType.of(Kind.TEXT);
            case "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" -> ColumnType.of(Kind.BYTES);
            case "DATE" -> ColumnType.of(Kind.DATE);
            case "TIME" -> new ColumnType(Kind.TIME, column.size() - "-838:59:59.".length(), 0);
            case "DATETIME" -> new ColumnType(Kind.LOCAL_TIMESTAMP, column.size() - "2016-11-02 09:30:00.".length(), 0);
            default -> null;
        };
    }

    @Override
    public boolean isCutShort(StoredColumn column, int width) {
        return switch (column.typeName()) {
            case "SMALLINT", "MEDIUMINT", "CHAR", "TINYTEXT", "TEXT", "TINYBLOB", "BLOB" -> true;
            case "VARCHAR", "VARBINARY" -> column.size() != width;
            case "MEDIUMTEXT", "LONGTEXT", "MEDIUMBLOB", "LONGBLOB" -> width > 0;
            // Digits after the point, as in double(10,2), round.
            case "FLOAT", "DOUBLE" -> column.digits() > 0;
            default -> false;
        };
    }
}
