package dev.zipper.warehouse;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A query for some of a chain's versions. */
record ChainQuery(Target target, ChainTable chain, ChainFilter filter) {
    private static final int ROWS_A_FETCH = 1_000;

    ChainQuery {
        List<ChainColumn> key = chain.primaryKey().subList(0, chain.primaryKey().size() - 1);
        if (filter.key().size() > key.size()) {
            throw Problem.badInput("The key of %s is (%s), and %d values were given for it. Give at most one a column."
                    .formatted(
                            target,
                            String.join(
                                    ", ", key.stream().map(ChainColumn::name).toList()),
                            filter.key().size()));
        }
    }

    /** The WHERE clause, if any, with a leading space and a parameter for each key value. */
    String where(UnaryOperator<String> spelling) {
        ChainShape shape = chain.shape();
        String begin = spelling.apply(shape.addedColumns().getFirst().name());
        String end = spelling.apply(shape.addedColumns().get(1).name());
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < filter.key().size(); i++) {
            conditions.add(spelling.apply(chain.primaryKey().get(i).name()) + " = ?");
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
        String sql = "SELECT %s FROM %s%s%s"
                .formatted(
                        Ddl.names(chain.columns()),
                        target.sql(),
                        where(Postgres::quoted),
                        ordered ? " ORDER BY " + Ddl.names(chain.primaryKey()) : "");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(ROWS_A_FETCH);
            for (int i = 0; i < filter.key().size(); i++) {
                statement.setObject(i + 1, filter.key().get(i), Types.OTHER);
            }
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    List<@Nullable String> row = new ArrayList<>();
                    for (ChainColumn column : chain.columns()) {
                        row.add(text(result, row.size() + 1, column.type()));
                    }
                    rows.accept(row);
                }
            }
        } catch (SQLException e) {
            if (!filter.key().isEmpty() && String.valueOf(e.getSQLState()).startsWith("22")) {
                throw Problem.badInput("The key values %s do not have the types of the key of %s. Correct them."
                        .formatted(filter.key(), target));
            }
            throw e;
        }
    }

    private static @Nullable String text(ResultSet row, int column, ColumnType type) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> String.valueOf(row.getBoolean(column));
            case BYTES -> "\\x" + HexFormat.of().formatHex(row.getBytes(column));
            case TIMESTAMP ->
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(row.getObject(column, OffsetDateTime.class));
            case LOCAL_TIMESTAMP ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(row.getObject(column, LocalDateTime.class));
            default -> text;
        };
    }
}
