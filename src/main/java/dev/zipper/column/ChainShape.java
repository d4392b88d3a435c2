package dev.zipper.column;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that shape the chain and its warehouse table.
 *
 * @param target the warehouse table, optionally {@code schema.table}
 * @param closedInterval whether a version ends on the day before its successor begins, and not on that day
 */
public record ChainShape(
        String target,
        String beginColumn,
        String endColumn,
        LocalDate openEnd,
        boolean closedInterval,
        @Nullable String currentColumn,
        @Nullable String versionIdColumn,
        Database database) {

    /** The shape that a table has when no setting changes it. */
    public static ChainShape defaults(String table) {
        return new ChainShape(
                ColumnNames.avro(table) + "_hs",
                "begindt",
                "enddt",
                LocalDate.of(2999, 12, 31),
                false,
                null,
                null,
                Database.POSTGRESQL);
    }

    /** The columns that Zipper adds to the table's own, in the chain's order. */
    public List<ChainColumn> addedColumns() {
        List<ChainColumn> added = new ArrayList<>();
        added.add(new ChainColumn(ColumnNames.avro(beginColumn), ColumnType.of(ColumnType.Kind.DATE), true, false));
        added.add(required(endColumn, ColumnType.Kind.DATE));
        if (currentColumn != null) {
            added.add(required(currentColumn, ColumnType.Kind.BOOLEAN));
        }
        if (versionIdColumn != null) {
            added.add(required(versionIdColumn, ColumnType.Kind.TEXT));
        }
        return added;
    }

    private static ChainColumn required(String name, ColumnType.Kind kind) {
        return new ChainColumn(ColumnNames.avro(name), ColumnType.of(kind), false, false);
    }
}
