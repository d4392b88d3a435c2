package dev.zipper.warehouse;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.row.Fields;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column's values into exact text, which is the same for every database, and back.
 *
 * @param stored the kind of type that the database has for it
 */
record JdbcValue(ColumnType type, Kind stored) {
    @Nullable
    String text(ResultSet row, int column) throws SQLException {
        Object value = switch (type.kind()) {
            case BOOLEAN -> row.getBoolean(column);
            case FLOAT -> row.getFloat(column);
            case DOUBLE -> row.getDouble(column);
            // Not as a BigDecimal, since someone may have put a NaN there.
            case DECIMAL -> row.getObject(column);
            case BYTES -> row.getBytes(column);
            case DATE -> row.getObject(column, LocalDate.class);
            case TIME -> row.getObject(column, LocalTime.class);
            case TIMESTAMP, LOCAL_TIMESTAMP ->
                stored == Kind.TIMESTAMP
                        ? row.getObject(column, OffsetDateTime.class)
                        : row.getObject(column, LocalDateTime.class);
            default -> row.getString(column);
        };
        return value == null || row.wasNull()
                ? null
                : Fields.text(
                        switch (value) {
                            case BigDecimal number -> number.setScale(Math.max(number.scale(), type.scale()));
                            case byte[] bytes -> ByteBuffer.wrap(bytes);
                            case OffsetDateTime time -> time.toInstant();
                            case LocalDateTime time
                            when type.kind() == Kind.TIMESTAMP -> time.toInstant(ZoneOffset.UTC);
                            default -> value;
                        });
    }

    /** Given text instead, MySQL would compare a number with 0, and find the wrong key. */
    Object parameter(String text) {
        return switch (type.kind()) {
            case BOOLEAN -> BooleanUtils.toBoolean(text, "true", "false");
            case INT, LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL, BIG_DECIMAL -> stored == Kind.TEXT ? text : new BigDecimal(text);
            case BYTES -> HexFormat.of().parseHex(text.replaceFirst("^\\\\x", ""));
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP ->
                stored == Kind.TIMESTAMP
                        ? OffsetDateTime.parse(text)
                        : LocalDateTime.ofInstant(Instant.parse(text), ZoneOffset.UTC);
            case LOCAL_TIMESTAMP -> LocalDateTime.parse(text);
            case NULL, TEXT, JSON, NANO_TIMESTAMP -> text;
        };
    }
}
