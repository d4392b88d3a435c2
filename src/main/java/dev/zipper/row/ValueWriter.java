package dev.zipper.row;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import com.google.common.math.LongMath;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.ColumnType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Writes a value as the Avro type that {@link ChainSchemas} gives its column, which may be wider than its own. */
final class ValueWriter {
    private ValueWriter() {}

    /** Whether a field's bytes are already those of the column's type. */
    static boolean isVerbatim(Field field, ColumnType type) {
        ColumnType own = field.column.type();
        boolean sameType = own.equals(type)
                || (own.kind() == ColumnType.Kind.INT && type.kind() == ColumnType.Kind.LONG)
                || (own.kind() == ColumnType.Kind.DECIMAL && type.kind() == own.kind() && own.scale() == type.scale());
        boolean converted = own.kind() == ColumnType.Kind.BIG_DECIMAL || own.kind() == ColumnType.Kind.NANO_TIMESTAMP;
        return sameType
                && !converted
                && switch (field.type.form) {
                    case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, BYTES -> true;
                    default -> false;
                };
    }

    static void write(Object value, ColumnType type, ByteWriter out) {
        switch (type.kind()) {
            case NULL -> throw new IllegalArgumentException("a column of nulls has a value");
            case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
            case INT, LONG -> out.writeLong((Long) value);
            case FLOAT -> out.writeFixedInt(Float.floatToIntBits((Float) value));
            case DOUBLE -> out.writeFixedLong(Double.doubleToLongBits(((Number) value).doubleValue()));
            case DECIMAL ->
                out.writeBytes(Values.exact((Number) value)
                        .setScale(type.scale())
                        .unscaledValue()
                        .toByteArray());
            case BIG_DECIMAL -> out.writeString(Values.exact((Number) value).toPlainString());
            case TEXT -> out.writeString(ValueText.exact(value));
            case BYTES -> out.writeBytes(Values.bytes((ByteBuffer) value));
            case DATE -> out.writeLong(((LocalDate) value).toEpochDay());
            case TIME ->
                out.writeLong(ticks(((LocalTime) value).atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC), type));
            case TIMESTAMP -> out.writeLong(ticks((Instant) value, type));
            case LOCAL_TIMESTAMP -> out.writeLong(ticks(((LocalDateTime) value).toInstant(ZoneOffset.UTC), type));
            case NANO_TIMESTAMP -> out.writeString(ValueText.nanoTimestamp(value));
            case JSON -> out.writeString(ValueText.json(value));
        }
    }

    /** A key's value in the one spelling that all equal values share. */
    static Object canonical(Object value) {
        return switch (value) {
            case Float number -> number + 0.0f;
            case Double number -> number + 0.0;
            case BigDecimal decimal -> decimal.stripTrailingZeros();
            default -> value;
        };
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // It reads both, which the check sees only for getSeconds.
    private static long ticks(Instant instant, ColumnType type) {
        long perSecond = LongMath.pow(10, type.precision());
        return instant.getEpochSecond() * perSecond + instant.getNano() / (1_000_000_000 / perSecond);
    }
}
