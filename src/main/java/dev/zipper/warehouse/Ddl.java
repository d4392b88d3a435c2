package dev.zipper.warehouse;

import static java.util.stream.Collectors.joining;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements that make a chain's table. Making one refuses names that the database cannot have. */
record Ddl(Target target, ChainTable chain) {
    /** In the comment of a table whose rows are Zipper's, which it may therefore empty. */
    static final String WRITTEN = "Only Zipper writes its rows.";

    /** In the comment of a table that Zipper may also make anew. */
    static final String MADE = "Made by Zipper.";

    Ddl {
        Map<String, String> taken = new HashMap<>();
        for (ChainColumn column : chain.columns()) {
            if (Postgres.isSystemColumn(column.name())) {
                throw Problem.badInput(
                        "Column '%s' has the name of a system column of PostgreSQL. Rename it, or 'drop' it."
                                .formatted(column.name()));
            }
            String rival = taken.put(Postgres.stored(column.name()), column.name());
            if (rival != null) {
                throw Problem.badInput("Columns '%s' and '%s' are one name to the warehouse. Rename one of them."
                        .formatted(rival, column.name()));
            }
        }
    }

    String createSchema() {
        return "CREATE SCHEMA IF NOT EXISTS " + Postgres.quoted(target.schema());
    }

    List<String> create() {
        String columns = chain.columns().stream().map(Ddl::definition).collect(joining(",\n  "));
        return List.of(
                "CREATE TABLE %s (\n  %s,\n  %s\n)".formatted(target.sql(), columns, primaryKey()),
                index(),
                comment(MADE + " " + WRITTEN));
    }

    /** Serves as-of and current queries. It is not unique: the sink may open a version before it closes the last. */
    String index() {
        return "CREATE INDEX ON %s (%s)".formatted(target.sql(), names(indexed()));
    }

    /** The end column, then the begin column. */
    List<ChainColumn> indexed() {
        List<ChainColumn> added = chain.shape().addedColumns();
        return List.of(added.get(1), added.getFirst());
    }

    String comment(String text) {
        return "COMMENT ON TABLE %s IS '%s'".formatted(target.sql(), text.replace("'", "''"));
    }

    String primaryKey() {
        return "PRIMARY KEY (" + names(chain.primaryKey()) + ")";
    }

    static String definition(ChainColumn column) {
        return Postgres.quoted(column.name()) + " " + PostgresTypes.sql(column.type())
                + (column.nullable() ? "" : " NOT NULL");
    }

    static String names(List<ChainColumn> columns) {
        return columns.stream().map(column -> Postgres.quoted(column.name())).collect(joining(", "));
    }

    static List<String> storedNames(List<ChainColumn> columns) {
        return columns.stream().map(column -> Postgres.stored(column.name())).toList();
    }
}
