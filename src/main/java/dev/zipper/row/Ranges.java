package dev.zipper.row;

import com.google.common.math.LongMath;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.ColumnType;
import dev.zipper.protocol.Dates;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The dates, times and decimals that a warehouse can store. Others raise {@link Malformed}. */
final class Ranges {
    private static final long SECONDS_A_DAY = 86_400;
    private static final long FIRST_DAY = Dates.FIRST.toEpochDay();
    private static final long LAST_DAY = Dates.LAST.toEpochDay();

    private Ranges() {}

    /** The least number that a value of the type may be. */
    static long least(AvroType.Logical logical, int precision) {
        return switch (logical) {
            case DATE -> FIRST_DAY;
            case TIME -> 0;
            case TIMESTAMP, LOCAL_TIMESTAMP -> LongMath.saturatedMultiply(FIRST_DAY, ticksADay(precision));
            default -> Long.MIN_VALUE;
        };
    }

    static long greatest(AvroType.Logical logical, int precision) {
        return switch (logical) {
            case DATE -> LAST_DAY;
            case TIME -> ticksADay(precision) - 1;
            case TIMESTAMP, LOCAL_TIMESTAMP ->
                LongMath.saturatedAdd(
                        LongMath.saturatedMultiply(LAST_DAY, ticksADay(precision)), ticksADay(precision) - 1);
            default -> Long.MAX_VALUE;
        };
    }

    private static long ticksADay(int precision) {
        return SECONDS_A_DAY * LongMath.pow(10, precision);
    }

    static void check(AvroType type, long value) {
        if (value < type.least || value > type.greatest) {
            throw new Malformed(
                    type.logical == AvroType.Logical.TIME
                            ? "a time is not between 00:00 and 24:00"
                            : "a date is not in the years 1 to 9999");
        }
    }

    /** Whether a decimal of this many bytes is valid whatever they are. A byte gives at most 2.41 digits. */
    static boolean surelyFits(int bytes, int precision) {
        return bytes > 0 && bytes * 241L <= precision * 100L;
    }

    static BigDecimal decimal(byte[] bytes, int from, int to, int precision, int scale) {
        if (from == to) {
            throw new Malformed("a decimal has no bytes");
        }
        BigInteger unscaled = new BigInteger(bytes, from, to - from);
        BigDecimal value = new BigDecimal(unscaled, scale);
        if (unscaled.bitLength() > precision * 4L || value.precision() > precision) {
            throw new Malformed("a decimal has more than the " + precision + " digits of its type");
        }
        if (Math.abs((long) scale) > ColumnType.MAX_PRECISION) {
            throw new Malformed("a decimal's scale is beyond " + ColumnType.MAX_PRECISION + ", which is the limit");
        }
        return value;
    }
}
