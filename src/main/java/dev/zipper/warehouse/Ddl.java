package dev.zipper.warehouse;

import static java.util.stream.Collectors.joining;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements that make a chain's table. Making one refuses names that the database cannot have. */
record Ddl(Dialect dialect, Target target, ChainTable chain) {
    /** In the comment of a table whose rows are Zipper's, which it may therefore empty. */
    static final String WRITTEN = "Only Zipper writes its rows.";

    /** In the comment of a table that Zipper may also make anew. */
    static final String MADE = "Made by Zipper.";

    Ddl {
        Map<String, String> taken = new HashMap<>();
        for (ChainColumn column : chain.columns()) {
            String name = dialect.database().fold(column.name());
            String refusal = dialect.refusal(name);
            if (refusal != null) {
                throw Problem.badInput(
                        "The name of column '%s' %s. Rename it, or 'drop' it.".formatted(column.name(), refusal));
            }
            String rival = taken.put(name, column.name());
            if (rival != null) {
                throw Problem.badInput("Columns '%s' and '%s' are one name to the warehouse. Rename one of them."
                        .formatted(rival, column.name()));
            }
        }
    }

    List<String> create() {
        String columns = chain.columns().stream().map(this::definition).collect(joining(",\n  "));
        return List.of(
                "CREATE TABLE %s (\n  %s,\n  %s\n)%s"
                        .formatted(target.sql(), columns, primaryKey(), dialect.tableOptions()),
                index(),
                comment(MADE + " " + WRITTEN));
    }

    /** Serves as-of and current queries. It is not unique: the sink may open a version before it closes the last. */
    String index() {
        return "CREATE INDEX %sON %s (%s)".formatted(dialect.indexName(target), target.sql(), names(indexed()));
    }

    /** The end column, then the begin column. */
    List<ChainColumn> indexed() {
        List<ChainColumn> added = chain.shape().addedColumns();
        return List.of(added.get(1), added.getFirst());
    }

    String comment(String text) {
        return dialect.comment(target, "'" + text.replace("'", "''") + "'");
    }

    String primaryKey() {
        return "PRIMARY KEY (" + names(chain.primaryKey()) + ")";
    }

    String definition(ChainColumn column) {
        return quoted(column) + " " + dialect.types().sql(column.type(), width(column))
                + (column.nullable() ? "" : " NOT NULL");
    }

    /** As {@link ColumnTypes} takes it. */
    int width(ChainColumn column) {
        return column.primaryKey()
                ? dialect.database().keyBytes(chain.primaryKey().size() - 1)
                : 0;
    }

    String stored(ChainColumn column) {
        return dialect.database().fold(column.name());
    }

    String quoted(ChainColumn column) {
        return dialect.quoted(stored(column));
    }

    String names(List<ChainColumn> columns) {
        return columns.stream().map(this::quoted).collect(joining(", "));
    }

    List<String> storedNames(List<ChainColumn> columns) {
        return columns.stream().map(this::stored).toList();
    }
}
