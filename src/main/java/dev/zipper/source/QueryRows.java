package dev.zipper.source;

import static java.sql.Types.BIGINT;
import static java.sql.Types.BINARY;
import static java.sql.Types.BIT;
import static java.sql.Types.BLOB;
import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.INTEGER;
import static java.sql.Types.LONGVARBINARY;
import static java.sql.Types.NUMERIC;
import static java.sql.Types.REAL;
import static java.sql.Types.SMALLINT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;
import static java.sql.Types.TIMESTAMP_WITH_TIMEZONE;
import static java.sql.Types.TINYINT;
import static java.sql.Types.VARBINARY;
import static java.sql.Types.VARCHAR;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The result of a query. Values go through text, since drivers turn those that Java's types
 * lack into others without a word: a date of zeros into NULL, or 25 hours into one.
 */
final class QueryRows implements TypedRows {
    // Oracle's own numbers for its types.
    private static final int BINARY_FLOAT = 100;
    private static final int BINARY_DOUBLE = 101;
    private static final int WITH_ZONE = -101;
    private static final int WITH_LOCAL_ZONE = -102;

    private interface Getter {
        @Nullable
        String text(ResultSet result, int column) throws SQLException;
    }

    private record Part(Schema type, Getter getter) {}

    private final ResultSet result;
    private final Function<SQLException, Problem> failures;
    private final List<Named> columns = new ArrayList<>();
    private final List<Getter> getters = new ArrayList<>();
    private final List<FieldWriter> writers = new ArrayList<>();
    private final boolean empty;
    private boolean begun;

    QueryRows(
            ResultSet result, Precision precision, Collection<String> asText, Function<SQLException, Problem> failures)
            throws SQLException {
        this.result = result;
        this.failures = failures;
        ResultSetMetaData described = result.getMetaData();
        for (int column = 1; column <= described.getColumnCount(); column++) {
            String name = described.getColumnLabel(column);
            boolean text = asText.stream().anyMatch(wanted -> Roles.is(wanted, List.of(ColumnNames.fold(name))));
            Part part = text ? spelt(Types.TEXT) : part(described, column, precision.of(name));
            columns.add(new Named(name, Types.nullable(part.type())));
            getters.add(part.getter());
            writers.add(FieldWriter.exact(Types.nullable(part.type())));
        }
        empty = !result.next();
    }

    private static Part part(ResultSetMetaData described, int column, Times.Unit unit) throws SQLException {
        int digits = described.getPrecision(column);
        int scale = described.getScale(column);
        int type = switch (described.getColumnTypeName(column)) {
            case "timestamptz" -> TIMESTAMP_WITH_TIMEZONE;
            case "money", "timetz" -> VARCHAR;
            default -> described.getColumnType(column);
        };
        return switch (type) {
            case BOOLEAN, BIT ->
                type == BIT && digits > 1
                        ? spelt(Types.TEXT)
                        : new Part(
                                Schema.create(Schema.Type.BOOLEAN),
                                (row, at) -> unlessNull(String.valueOf(row.getBoolean(at)), row));
            case TINYINT, SMALLINT -> spelt(Schema.create(Schema.Type.INT));
            case INTEGER -> spelt(Schema.create(described.isSigned(column) ? Schema.Type.INT : Schema.Type.LONG));
            case BIGINT -> spelt(described.isSigned(column) ? Schema.create(Schema.Type.LONG) : Types.UNSIGNED_LONG);
            case REAL, BINARY_FLOAT ->
                new Part(
                        Schema.create(Schema.Type.FLOAT),
                        (row, at) -> unlessNull(NumberOutput.toString(row.getFloat(at), true), row));
            case FLOAT, DOUBLE, BINARY_DOUBLE ->
                new Part(
                        Schema.create(Schema.Type.DOUBLE),
                        (row, at) -> unlessNull(NumberOutput.toString(row.getDouble(at), true), row));
            case NUMERIC, DECIMAL ->
                spelt(
                        digits > 0 && digits <= ColumnType.MAX_PRECISION && scale >= 0 && scale <= digits
                                ? Types.decimal(digits, scale)
                                : Types.BIG_DECIMAL);
            case DATE -> local(Types.DATE, LocalDate.class);
            case TIME -> spelt(Types.TIME);
            case TIMESTAMP -> local(Types.timestamp(false, unit), LocalDateTime.class);
            case TIMESTAMP_WITH_TIMEZONE, WITH_ZONE, WITH_LOCAL_ZONE ->
                new Part(Types.timestamp(true, unit), (row, at) -> {
                    OffsetDateTime time = row.getObject(at, OffsetDateTime.class);
                    return time == null ? null : time.toInstant().toString();
                });
            case BINARY, VARBINARY, LONGVARBINARY, BLOB ->
                new Part(Schema.create(Schema.Type.BYTES), (row, at) -> {
                    byte[] bytes = row.getBytes(at);
                    return bytes == null ? null : "0x" + HexFormat.of().formatHex(bytes);
                });
            default -> spelt(Types.TEXT);
        };
    }

    /** MariaDB's driver spells a timestamp by way of the JVM's zone, which moves one that the clocks skipped. */
    private static Part local(Schema type, Class<?> form) {
        return new Part(type, (row, at) -> {
            Object value = row.getObject(at, form);
            String text = String.valueOf(value);
            // NULL, a date of zeros and infinity are best known by the database's own spelling.
            return Character.isDigit(text.charAt(0)) ? text : row.getString(at);
        });
    }

    private static Part spelt(Schema type) {
        return new Part(type, ResultSet::getString);
    }

    private static @Nullable String unlessNull(String text, ResultSet row) throws SQLException {
        return row.wasNull() ? null : text;
    }

    @Override
    public List<Named> columns() {
        return columns;
    }

    @Override
    public boolean isEmpty() {
        return empty;
    }

    @Override
    public boolean next(ByteWriter out) {
        try {
            if (empty || (begun && !result.next())) {
                return false;
            }
            begun = true;
            for (int i = 0; i < getters.size(); i++) {
                write(i, getters.get(i).text(result, i + 1), out);
            }
            return true;
        } catch (SQLException e) {
            throw failures.apply(e);
        }
    }

    private void write(int cell, @Nullable String text, ByteWriter out) {
        try {
            writers.get(cell).write(text, out);
        } catch (BadCell bad) {
            throw new BadColumn(
                    cell,
                    new BadCell(writers.get(cell).refusal(String.valueOf(text), bad)
                            + " The query can cast it, or put another value in its place."));
        }
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    /** The result ends with its connection. */
    @Override
    public void close() {}
}
