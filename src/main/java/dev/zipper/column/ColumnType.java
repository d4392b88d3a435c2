package dev.zipper.column;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds, whatever Avro type carries it.
 *
 * @param precision a decimal's digits; a time's or timestamp's digits after the second (3 or 6); else 0
 * @param scale a decimal's digits after the point; else 0
 */
public record ColumnType(Kind kind, int precision, int scale) {
    /** The most digits of a decimal column, which is PostgreSQL's limit. */
    public static final int MAX_PRECISION = 1000;

    /** The families of values. */
    public enum Kind {
        /** Avro's {@code null} type: no value has shown yet what the column holds. */
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        DECIMAL,
        /** Avro's {@code big-decimal}, whose scale varies by value. The chain carries it as plain decimal text. */
        BIG_DECIMAL,
        /** Also enums, UUIDs and durations. */
        TEXT,
        BYTES,
        DATE,
        TIME,
        /** An instant. */
        TIMESTAMP,
        /** A date and time in no zone. */
        LOCAL_TIMESTAMP,
        /** A timestamp in nanoseconds, which no warehouse type holds exactly. The chain carries it as ISO text. */
        NANO_TIMESTAMP,
        /** A record, array, map or union of several types. The chain carries it as JSON text. */
        JSON
    }

    public static ColumnType of(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(Kind.DECIMAL, precision, scale);
    }

    /** The narrowest type that holds every value of both exactly, or null if there is none. */
    public @Nullable ColumnType widen(ColumnType other) {
        if (kind.compareTo(other.kind) > 0) {
            return other.widen(this);
        }
        if (kind == Kind.NULL) {
            return other;
        }
        if (other.kind == Kind.DECIMAL && wholeDigits() >= 0) {
            int wideScale = Math.max(scale, other.scale);
            int digits = Math.max(wholeDigits(), other.wholeDigits()) + wideScale;
            return digits <= MAX_PRECISION ? decimal(digits, wideScale) : null;
        }
        if (kind == other.kind) {
            return precision >= other.precision ? this : other;
        }
        if (kind == Kind.INT && other.kind == Kind.LONG) {
            return other;
        }
        boolean fitsDouble = kind == Kind.INT || kind == Kind.FLOAT;
        return fitsDouble && (other.kind == Kind.FLOAT || other.kind == Kind.DOUBLE) ? of(Kind.DOUBLE) : null;
    }

    private int wholeDigits() {
        return switch (kind) {
            case INT -> 10;
            case LONG -> 19;
            case DECIMAL -> precision - scale;
            default -> -1;
        };
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
        if (kind == Kind.DECIMAL) {
            return name + "(" + precision + "," + scale + ")";
        }
        return precision == 0 ? name : name + "(" + precision + ")";
    }
}
