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

final class PostgresTypes implements ColumnTypes {
    @Override
    public String sql(ColumnType type, int width) {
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

    @Override
    public ColumnType asStored(ColumnType type) {
        return switch (type.kind()) {
            case NULL, JSON, NANO_TIMESTAMP -> ColumnType.of(Kind.TEXT);
            case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> new ColumnType(type.kind(), 6, 0);
            default -> type;
        };
    }

    @Override
    public @Nullable ColumnType read(StoredColumn column) {
        return switch (column.typeName()) {
            case "bool" -> ColumnType.of(Kind.BOOLEAN);
            case "int2", "int4" -> ColumnType.of(Kind.INT);
            case "int8" -> ColumnType.of(Kind.LONG);
            case "float4" -> ColumnType.of(Kind.FLOAT);
            case "float8" -> ColumnType.of(Kind.DOUBLE);
            case "numeric" ->
                column.size() == 0
                        ? ColumnType.of(Kind.BIG_DECIMAL)
                        : ColumnType.decimal(column.size(), column.digits());
            case "text", "varchar" -> ColumnType.of(Kind.TEXT);
            case "bytea" -> ColumnType.of(Kind.BYTES);
            case "date" -> ColumnType.of(Kind.DATE);
            case "time" -> new ColumnType(Kind.TIME, column.digits(), 0);
            case "timestamptz" -> new ColumnType(Kind.TIMESTAMP, column.digits(), 0);
            case "timestamp" -> new ColumnType(Kind.LOCAL_TIMESTAMP, column.digits(), 0);
            default -> null;
        };
    }

    @Override
    public boolean isCutShort(StoredColumn column, int width) {
        return column.typeName().equals("int2")
                || (column.typeName().equals("varchar") && column.size() != Integer.MAX_VALUE);
    }
}
