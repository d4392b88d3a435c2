package dev.zipper.warehouse;

import dev.zipper.problem.Problem;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table as the database's catalog has it. Columns go by their {@link Dialect#identity}. */
record StoredTable(String comment, Map<String, StoredColumn> columns, Set<String> primaryKey) {
    /** Null if there is none. */
    static @Nullable StoredTable read(Session session, Target target) throws SQLException {
        DatabaseMetaData database = session.connection().getMetaData();
        String schema = exactly(database, target.schema());
        String name = exactly(database, target.name());
        String comment;
        try (ResultSet table = database.getTables(null, schema, name, null)) {
            if (!table.next()) {
                return null;
            }
            if (!Set.of("TABLE", "BASE TABLE", "PARTITIONED TABLE")
                    .contains(String.valueOf(table.getString("TABLE_TYPE")))) {
                throw Problem.badInput(
                        "%s in the warehouse must be a table, and is of the kind %s. Choose another 'target'."
                                .formatted(target, table.getString("TABLE_TYPE")));
            }
            comment = Objects.requireNonNullElse(table.getString("REMARKS"), "");
        }
        Map<String, StoredColumn> columns = new LinkedHashMap<>();
        try (ResultSet column = database.getColumns(null, schema, name, null)) {
            while (column.next()) {
                columns.put(identity(session, column), column(column));
            }
        }
        Set<String> primaryKey = new HashSet<>();
        try (ResultSet part = database.getPrimaryKeys(null, target.schema(), target.name())) {
            while (part.next()) {
                primaryKey.add(identity(session, part));
            }
        }
        return new StoredTable(comment, columns, primaryKey);
    }

    static boolean hasSchema(Session session, Target target) throws SQLException {
        DatabaseMetaData database = session.connection().getMetaData();
        try (ResultSet schema = database.getSchemas(null, exactly(database, target.schema()))) {
            return schema.next();
        }
    }

    /** The columns of each index, by its name. */
    static Map<String, List<String>> indexes(Session session, Target target, boolean uniqueOnly) throws SQLException {
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        try (ResultSet part = session.connection()
                .getMetaData()
                .getIndexInfo(null, target.schema(), target.name(), uniqueOnly, true)) {
            while (part.next()) {
                if (part.getShort("TYPE") != DatabaseMetaData.tableIndexStatistic) {
                    indexes.computeIfAbsent(part.getString("INDEX_NAME"), _ -> new ArrayList<>())
                            .add(identity(session, part));
                }
            }
        }
        return indexes;
    }

    private static String identity(Session session, ResultSet column) throws SQLException {
        return session.dialect().identity(String.valueOf(column.getString("COLUMN_NAME")));
    }

    private static StoredColumn column(ResultSet column) throws SQLException {
        return new StoredColumn(
                column.getString("COLUMN_NAME"),
                column.getInt("DATA_TYPE"),
                column.getString("TYPE_NAME"),
                column.getInt("COLUMN_SIZE"),
                column.getInt("DECIMAL_DIGITS"),
                column.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                column.getString("COLUMN_DEF") != null || "YES".equals(column.getString("IS_AUTOINCREMENT")));
    }

    /** The pattern that matches this name alone. */
    private static String exactly(DatabaseMetaData database, String name) throws SQLException {
        return name.replace("_", database.getSearchStringEscape() + "_");
    }
}
