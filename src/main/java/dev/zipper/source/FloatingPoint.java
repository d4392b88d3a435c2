package dev.zipper.source;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;

/**
 * Conversions to {@code float} and {@code double}. Text means the nearest binary value, as {@code 0.1} must, and is
 * refused if that is off by a unit of its last significant digit or more. The one exception is a fraction of up to 17
 * digits, which is how doubles are printed.
 */
final class FloatingPoint {
    private static final int PRINTED_DIGITS = 17;

    // Within these bounds the digits and the power of ten are both held exactly, so their quotient is rounded once.
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final long EXACT_IN_FLOAT = 1L << 23;
    private static final int EXACT_POWERS_IN_FLOAT = 10;

    private static final Map<String, Double> WORDS = Map.of(
            "nan", Double.NaN,
            "inf", Double.POSITIVE_INFINITY,
            "-inf", Double.NEGATIVE_INFINITY,
            "infinity", Double.POSITIVE_INFINITY,
            "-infinity", Double.NEGATIVE_INFINITY);

    private final Numeral numeral = new Numeral();

    private FloatingPoint() {}

    static Conversion doubles() {
        FloatingPoint reader = new FloatingPoint();
        return new Conversion(
                "a number (double)",
                (chars, from, to, out) ->
                        out.writeFixedLong(Double.doubleToLongBits(reader.asDouble(chars, from, to))));
    }

    static Conversion floats() {
        FloatingPoint reader = new FloatingPoint();
        return new Conversion(
                "a number (float)",
                (chars, from, to, out) -> out.writeFixedInt(Float.floatToIntBits(reader.asFloat(chars, from, to))));
    }

    private double asDouble(char[] chars, int from, int to) {
        long digits = plainDigits(chars, from, to);
        if (digits <= EXACT_IN_DOUBLE) {
            double value = (double) digits / (double) Numeral.powerOfTen(numeral.scale());
            return chars[from] == '-' ? -value : value;
        }
        if (digits < Numeral.powerOfTen(PRINTED_DIGITS) && digits % Numeral.powerOfTen(numeral.scale()) != 0) {
            return NumberInput.parseDouble(chars, from, to - from, true);
        }
        return checked(chars, from, to, false);
    }

    private float asFloat(char[] chars, int from, int to) {
        long digits = plainDigits(chars, from, to);
        if (digits <= EXACT_IN_FLOAT && numeral.scale() <= EXACT_POWERS_IN_FLOAT) {
            float value = (float) digits / (float) Numeral.powerOfTen(numeral.scale());
            return chars[from] == '-' ? -value : value;
        }
        return (float) checked(chars, from, to, true);
    }

    private long plainDigits(char[] chars, int from, int to) {
        return numeral.readPlain(chars, from, to) ? Math.abs(numeral.unscaled()) : Long.MAX_VALUE;
    }

    private static double checked(char[] chars, int from, int to, boolean single) {
        Double word = WORDS.get(new String(chars, from, to - from).toLowerCase(Locale.ROOT));
        if (word != null) {
            return word;
        }
        BigDecimal written = Numeral.read(chars, from, to).stripTrailingZeros();
        String text = written.toString();
        double value = single ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
        boolean printedDouble = !single
                && written.scale() > 0
                && written.precision() <= PRINTED_DIGITS
                && Math.abs(value) >= Double.MIN_NORMAL;
        if (Double.isInfinite(value)
                || (!printedDouble
                        && new BigDecimal(value).subtract(written).abs().compareTo(written.ulp()) >= 0)) {
            throw BadCell.wouldLoseDigits();
        }
        return value;
    }
}
