package dev.zipper.warehouse;

import dev.zipper.column.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A database's column types, to and from Zipper's. Times always get microseconds, which cost little room and spare an
 * {@code ALTER TABLE}.
 */
sealed interface ColumnTypes permits PostgresTypes, MySqlTypes, OracleTypes {
    /** The width is the bytes that a column of the key must hold, and 0 for any other column. */
    String sql(ColumnType type, int width);

    /** The type that is read back from a column made for this one. */
    ColumnType asStored(ColumnType type);

    /** What a column holds; null for a type that no chain has. */
    @Nullable
    ColumnType read(StoredColumn column);

    /** Whether the column holds only some values of the type that {@link #read} gives for it. */
    boolean isCutShort(StoredColumn column, int width);
}
