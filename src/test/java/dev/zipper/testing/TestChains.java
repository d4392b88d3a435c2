package dev.zipper.testing;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Database;
import dev.zipper.column.Role;
import dev.zipper.column.Roles;
import dev.zipper.warehouse.ChainFilter;
import dev.zipper.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Chains for tests that have no snapshots, and plain SQL on the shared stack's warehouse. */
public final class TestChains {
    private TestChains() {}

    public static Column key(String name, ColumnType type) {
        return new Column(name, List.of(ColumnNames.fold(name)), type, Role.KEY);
    }

    public static Column tracked(String name, ColumnType type) {
        return new Column(name, List.of(ColumnNames.fold(name)), type, Role.TRACKED);
    }

    public static ChainShape shape(String target) {
        return new ChainShape(
                target, "begindt", "enddt", ChainShape.defaults("t").openEnd(), false, null, null, Database.POSTGRESQL);
    }

    public static ChainTable chain(ChainShape shape, List<Column> columns) {
        List<String> key = columns.stream()
                .filter(column -> column.role() == Role.KEY)
                .map(Column::name)
                .toList();
        return new Catalog(columns).chain(Roles.keyedBy(key), shape);
    }

    public static ChainTable chain(String target, Column... columns) {
        return chain(shape(target), List.of(columns));
    }

    public static List<List<String>> rows(Warehouse warehouse, ChainTable chain, ChainFilter filter) {
        List<List<String>> rows = new ArrayList<>();
        warehouse.read(chain, filter, rows::add);
        return rows;
    }

    /** Runs SQL, and gives the first column of its rows, if it has any. */
    public static List<String> sql(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = TestStack.shared().connect();
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }
}
