package dev.zipper.warehouse;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query for some of a chain's versions. */
record ChainQuery(Ddl ddl, ChainFilter filter) {
    private static final int ROWS_A_FETCH = 1_000;

    ChainQuery {
        List<ChainColumn> key =
                ddl.chain().primaryKey().subList(0, ddl.chain().primaryKey().size() - 1);
        if (filter.key().size() > key.size()) {
            throw Problem.badInput("The key of %s is (%s), and %d values were given for it. Give at most one a column."
                    .formatted(
                            ddl.target(),
                            String.join(
                                    ", ", key.stream().map(ChainColumn::name).toList()),
                            filter.key().size()));
        }
    }

    /** The WHERE clause, if any, with a leading space and a parameter for each key value. */
    String where(Function<ChainColumn, String> spelling) {
        ChainTable chain = ddl.chain();
        ChainShape shape = chain.shape();
        String begin = spelling.apply(shape.addedColumns().getFirst());
        String end = spelling.apply(shape.addedColumns().get(1));
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < filter.key().size(); i++) {
            conditions.add(spelling.apply(chain.primaryKey().get(i)) + " = ?");
        }
        if (filter.asOf() != null) {
            conditions.add("%s <= DATE '%s'".formatted(begin, filter.asOf()));
            conditions.add("%s %s DATE '%s'".formatted(end, shape.closedInterval() ? ">=" : ">", filter.asOf()));
        }
        if (filter.current()) {
            conditions.add("%s = DATE '%s'".formatted(end, shape.openEnd()));
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    void read(Connection connection, boolean ordered, Consumer<List<@Nullable String>> rows) throws SQLException {
        List<ChainColumn> columns = ddl.chain().columns();
        List<JdbcValue> values = columns.stream().map(this::value).toList();
        String sql = "SELECT %s FROM %s%s%s"
                .formatted(
                        ddl.names(columns),
                        ddl.target().sql(),
                        where(ddl::quoted),
                        ordered ? " ORDER BY " + ddl.names(ddl.chain().primaryKey()) : "");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(ROWS_A_FETCH);
            for (int i = 0; i < filter.key().size(); i++) {
                statement.setObject(i + 1, parameter(i));
            }
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    List<@Nullable String> row = new ArrayList<>(values.size());
                    for (JdbcValue value : values) {
                        row.add(value.text(result, row.size() + 1));
                    }
                    rows.accept(row);
                }
            }
        }
    }

    private Object parameter(int part) {
        try {
            return value(ddl.chain().primaryKey().get(part))
                    .parameter(filter.key().get(part));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw Problem.badInput(
                    "The key values %s do not have the types of the key of %s. Write them as 'zipper chain' prints them."
                            .formatted(filter.key(), ddl.target()));
        }
    }

    private JdbcValue value(ChainColumn column) {
        return new JdbcValue(
                column.type(), ddl.dialect().types().asStored(column.type()).kind());
    }
}
