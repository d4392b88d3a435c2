package dev.zipper.source;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads the text of a number: the usual kind without allocating, and any other as a {@link BigDecimal}. */
final class Numeral {
    /** Any number of this many digits fits a long. */
    static final int PLAIN_DIGITS = 18;

    /** Bounds the work that a huge exponent or length could cause, above what any column type holds. */
    private static final int MAX_DIGITS = 2_500;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(PLAIN_DIGITS + 1).toArray();
    private static final long ROOM_FOR_A_DIGIT = POWERS_OF_TEN[PLAIN_DIGITS - 1];
    private static final Pattern WITH_COMMA = Pattern.compile("[-+]?[\\d.\\h]*\\d,[\\d,.]+");

    private long unscaled;
    private int scale;

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Whether the text is a sign, a point and up to {@link #PLAIN_DIGITS} digits, which the accessors then give. */
    boolean readPlain(char[] chars, int from, int to) {
        boolean negative = chars[from] == '-';
        int first = negative ? from + 1 : from;
        int point = -1;
        long value = 0;
        for (int i = first; i < to; i++) {
            int digit = chars[i] - '0';
            if (digit >= 0 && digit <= 9 && value < ROOM_FOR_A_DIGIT) {
                value = value * 10 + digit;
            } else if (chars[i] == '.' && point < 0) {
                point = i;
            } else {
                return false;
            }
        }
        unscaled = negative ? -value : value;
        scale = point < 0 ? 0 : to - point - 1;
        return to - first > (point < 0 ? 0 : 1) && scale <= PLAIN_DIGITS;
    }

    long unscaled() {
        return unscaled;
    }

    int scale() {
        return scale;
    }

    static BigDecimal read(char[] chars, int from, int to) {
        if (to - from > MAX_DIGITS) {
            throw BadCell.wouldLoseDigits();
        }
        String text = new String(chars, from, to - from);
        try {
            BigDecimal value = new BigDecimal(text.replace('−', '-'));
            if (Math.abs((long) value.scale()) > MAX_DIGITS) {
                throw BadCell.wouldLoseDigits();
            }
            return value;
        } catch (NumberFormatException e) {
            throw new BadCell(
                    WITH_COMMA.matcher(text).matches()
                            ? "A comma in a number could be a decimal comma or a thousands separator. Set the table's 'decimal-mark' to comma or point."
                            : "Write the digits 0 to 9, with only a leading sign and a decimal point; for NULL, leave the field empty.");
        }
    }
}
