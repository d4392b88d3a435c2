package dev.zipper.warehouse;

import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's column types, to and from Zipper's. */
final class PostgresTypes {
    private PostgresTypes() {}

    /** Times always get microseconds, which cost no room and spare an ALTER TABLE. */
    static String sql(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case INT -> "integer";
            case LONG -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case BIG_DECIMAL -> "numeric";
            case NULL, TEXT, JSON, NANO_TIMESTAMP -> "text";
            case BYTES -> "bytea";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamptz";
            case LOCAL_TIMESTAMP -> "timestamp";
        };
    }

    /** The type that is read back from a column made for this one. */
    static ColumnType asStored(ColumnType type) {
        return switch (type.kind()) {
            case NULL, JSON, NANO_TIMESTAMP -> ColumnType.of(Kind.TEXT);
            case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> new ColumnType(type.kind(), 6, 0);
            default -> type;
        };
    }

    /** What a column holds, from the driver's description of it; null for a type that no chain has. */
    static @Nullable ColumnType read(String typeName, int size, int digits) {
        return switch (typeName) {
            case "bool" -> ColumnType.of(Kind.BOOLEAN);
            case "int2", "int4" -> ColumnType.of(Kind.INT);
            case "int8" -> ColumnType.of(Kind.LONG);
            case "float4" -> ColumnType.of(Kind.FLOAT);
            case "float8" -> ColumnType.of(Kind.DOUBLE);
            case "numeric" -> size == 0 ? ColumnType.of(Kind.BIG_DECIMAL) : ColumnType.decimal(size, digits);
            case "text", "varchar" -> ColumnType.of(Kind.TEXT);
            case "bytea" -> ColumnType.of(Kind.BYTES);
            case "date" -> ColumnType.of(Kind.DATE);
            case "time" -> new ColumnType(Kind.TIME, digits, 0);
            case "timestamptz" -> new ColumnType(Kind.TIMESTAMP, digits, 0);
            case "timestamp" -> new ColumnType(Kind.LOCAL_TIMESTAMP, digits, 0);
            default -> null;
        };
    }

    /** Whether the column holds only some values of the type that {@link #read} gives for it. */
    static boolean isCutShort(String typeName, int size) {
        return typeName.equals("int2") || (typeName.equals("varchar") && size != Integer.MAX_VALUE);
    }
}
