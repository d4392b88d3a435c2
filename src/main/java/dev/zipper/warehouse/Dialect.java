package dev.zipper.warehouse;

import dev.zipper.column.Database;
import dev.zipper.config.WarehouseSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between warehouses. The defaults are standard SQL. Making one touches no service. */
sealed interface Dialect permits Postgres, MySql, Oracle {
    static Dialect of(WarehouseSettings settings) {
        return switch (settings.database()) {
            case POSTGRESQL -> new Postgres(settings);
            case MYSQL -> new MySql(settings);
            case ORACLE -> new Oracle(settings);
        };
    }

    /** What is to change in a column, whose name is quoted. */
    record Change(String column, String type, boolean nullable, Retyping retyping, boolean allowsNull) {}

    enum Retyping {
        NONE,
        WIDER,
        /** To any type, for a column that is all NULL. */
        ANEW
    }

    Database database();

    Connection connect() throws SQLException;

    SinkAccess sinkAccess(Target target);

    /** Where the database is, without any secret. */
    String address();

    String defaultSchema();

    ColumnTypes types();

    /** Why no column can have this name as it is stored, or null. */
    @Nullable
    String refusal(String name);

    /** Whether trying again cannot help: a limit is passed, or a view or a constraint is in the way. */
    boolean isFinal(SQLException failure);

    /** The clauses of an {@code ALTER TABLE}. */
    List<String> clauses(Change change);

    /** With a space after it; empty if the database chooses one. */
    String indexName(Target target);

    /** Whether this user may index and comment on the table. */
    boolean owns(Session session, Target target) throws SQLException;

    /** What the database must be made with to hold every text, or null if it can. */
    @Nullable
    String lacksUnicode(Session session) throws SQLException;

    /** Waits until no other Zipper process is changing the table, and keeps them out for the rest of the session. */
    void takeTurn(Session session, Target target) throws SQLException;

    /** The text columns whose type looks right, and that still cannot keep every text apart from every other. */
    default List<String> looseColumns(Session session, Target target) throws SQLException {
        return List.of();
    }

    /** A schema's or a table's name as the database stores it. */
    default String tableName(String name) {
        return database().fold(name);
    }

    /** What tells a stored column from the others of its table. */
    default String identity(String stored) {
        return stored;
    }

    default String quoted(String stored) {
        return '"' + stored.replace("\"", "\"\"") + '"';
    }

    default List<String> alter(Target target, List<String> clauses) {
        return List.of("ALTER TABLE " + target.sql() + " " + String.join(", ", clauses));
    }

    default List<String> createSchema(Target target) {
        return List.of("CREATE SCHEMA IF NOT EXISTS " + quoted(target.schema()));
    }

    default String comment(Target target, String literal) {
        return "COMMENT ON TABLE " + target.sql() + " IS " + literal;
    }

    default String tableOptions() {
        return "";
    }

    default String firstRowOnly() {
        return "FETCH FIRST 1 ROW ONLY";
    }
}
