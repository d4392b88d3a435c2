package dev.zipper.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.zipper.column.ColumnType;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table as the database describes it, with names as it stores them. */
record StoredTable(String comment, Map<String, StoredColumn> columns, Set<String> primaryKey) {
    /**
     * @param type null if no chain has such a type
     * @param cutShort whether it holds only some values of that type
     * @param filled whether it gets a value when an insert leaves it out
     */
    record StoredColumn(
            String typeName, @Nullable ColumnType type, boolean cutShort, boolean nullable, boolean filled) {}

    /** The table, or null if there is none. */
    static @Nullable StoredTable read(Connection connection, Target target) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        String schema = exactly(database, target.schema());
        String name = exactly(database, target.name());
        String comment;
        try (ResultSet table = database.getTables(null, schema, name, null)) {
            if (!table.next()) {
                return null;
            }
            if (!Set.of("TABLE", "PARTITIONED TABLE").contains(String.valueOf(table.getString("TABLE_TYPE")))) {
                throw Problem.badInput(
                        "%s in the warehouse must be a table, and is of the kind %s. Choose another 'target'."
                                .formatted(target, table.getString("TABLE_TYPE")));
            }
            comment = requireNonNullElse(table.getString("REMARKS"), "");
        }
        Map<String, StoredColumn> columns = new LinkedHashMap<>();
        try (ResultSet column = database.getColumns(null, schema, name, null)) {
            while (column.next()) {
                columns.put(column.getString("COLUMN_NAME"), column(column));
            }
        }
        Set<String> primaryKey = new HashSet<>();
        try (ResultSet part = database.getPrimaryKeys(null, target.schema(), target.name())) {
            while (part.next()) {
                primaryKey.add(part.getString("COLUMN_NAME"));
            }
        }
        return new StoredTable(comment, columns, primaryKey);
    }

    static boolean hasSchema(Connection connection, Target target) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        try (ResultSet schema = database.getSchemas(null, exactly(database, target.schema()))) {
            return schema.next();
        }
    }

    /** The columns of each index, by its name. */
    static Map<String, List<String>> indexes(Connection connection, Target target, boolean uniqueOnly)
            throws SQLException {
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        try (ResultSet part =
                connection.getMetaData().getIndexInfo(null, target.schema(), target.name(), uniqueOnly, true)) {
            while (part.next()) {
                indexes.computeIfAbsent(part.getString("INDEX_NAME"), name -> new ArrayList<>())
                        .add(part.getString("COLUMN_NAME"));
            }
        }
        return indexes;
    }

    private static StoredColumn column(ResultSet column) throws SQLException {
        String typeName = column.getString("TYPE_NAME");
        int size = column.getInt("COLUMN_SIZE");
        return new StoredColumn(
                typeName,
                PostgresTypes.read(typeName, size, column.getInt("DECIMAL_DIGITS")),
                PostgresTypes.isCutShort(typeName, size),
                column.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                column.getString("COLUMN_DEF") != null || "YES".equals(column.getString("IS_AUTOINCREMENT")));
    }

    /** The pattern that matches this name alone. */
    private static String exactly(DatabaseMetaData database, String name) throws SQLException {
        return name.replace("_", database.getSearchStringEscape() + "_");
    }
}
