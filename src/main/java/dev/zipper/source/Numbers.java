package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.avro.Conversions.BigDecimalConversion;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Conversions to the exact number types.
 *
 * @param pointMayGroup whether the file looks like one in which {@code 1.000} could mean a thousand
 * @param mark the {@code decimal-mark}, if the table has one
 */
record Numbers(boolean pointMayGroup, @Nullable Character mark) {
    /** For text that a program has made of a number. */
    static final Numbers PLAIN = new Numbers(false, null);

    /** From this many digits on, spreadsheets show a number with an exponent, and save only the digits they show. */
    private static final int SPREADSHEET_DIGITS = 12;

    Conversion marked(Conversion plain) {
        return mark == null ? plain : DecimalMark.before(plain, mark);
    }

    Conversion whole(long least, long most, String type) {
        Numeral numeral = new Numeral();
        return new Conversion("a whole number (" + type + ")", (chars, from, to, out) -> {
            long value;
            if (numeral.readPlain(chars, from, to) && numeral.scale() == 0) {
                value = numeral.unscaled();
            } else {
                BigInteger wide = unscaled(Numeral.read(chars, from, to), 0);
                if (wide.bitLength() >= Long.SIZE) {
                    throw BadCell.wouldLoseDigits();
                }
                value = wide.longValue();
            }
            if (value < least || value > most) {
                throw BadCell.wouldLoseDigits();
            }
            out.writeLong(value);
        });
    }

    /** The size is a {@code fixed}'s, or 0 for {@code bytes}. */
    Conversion decimal(LogicalTypes.Decimal type, int size) {
        Numeral numeral = new Numeral();
        int scale = type.getScale();
        int plainDigits = Math.min(type.getPrecision(), Numeral.PLAIN_DIGITS);
        BigInteger limit = BigInteger.TEN.pow(type.getPrecision());
        return new Conversion("a decimal(%d,%d)".formatted(type.getPrecision(), scale), (chars, from, to, out) -> {
            int padding = numeral.readPlain(chars, from, to) ? scale - numeral.scale() : -1;
            if (padding >= 0
                    && padding <= plainDigits
                    && Math.abs(numeral.unscaled()) < Numeral.powerOfTen(plainDigits - padding)) {
                writeDecimal(numeral.unscaled() * Numeral.powerOfTen(padding), size, out);
                return;
            }
            BigInteger value = unscaled(Numeral.read(chars, from, to), scale);
            if (value.abs().compareTo(limit) >= 0) {
                throw BadCell.wouldLoseDigits();
            }
            byte[] bytes = value.toByteArray();
            if (size == 0) {
                out.writeBytes(bytes);
            } else {
                writeBigEndian(value.signum() < 0 ? -1 : 0, size - bytes.length, out);
                out.append(bytes, 0, bytes.length);
            }
        });
    }

    Conversion bigDecimal(Schema type) {
        BigDecimalConversion avro = new BigDecimalConversion();
        return new Conversion("a number", (chars, from, to, out) -> {
            ByteBuffer encoded = avro.toBytes(Numeral.read(chars, from, to), type, type.getLogicalType());
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            out.writeBytes(bytes);
        });
    }

    static void writeDecimal(long value, int size, ByteWriter out) {
        int width = size;
        if (size == 0) {
            width = (Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / Byte.SIZE + 1;
            out.writeLong(width);
        }
        writeBigEndian(value, width, out);
    }

    /** In two's complement, with the sign extended to the width. */
    private static void writeBigEndian(long value, int width, ByteWriter out) {
        for (int i = width - 1; i >= 0; i--) {
            out.writeByte((int) (value >> Math.min(Long.SIZE - 1, Byte.SIZE * i)));
        }
    }

    private BigInteger unscaled(BigDecimal value, int scale) {
        int wholeDigits = value.precision() - value.scale();
        if (pointMayGroup && value.scale() == 3 && scale < 3 && wholeDigits >= 1 && wholeDigits <= 3) {
            throw new BadCell(
                    "Between semicolons, that point could be a thousands separator. Set the table's 'decimal-mark' to point or comma.");
        }
        if (scale == 0 && value.scale() < 0 && wholeDigits >= SPREADSHEET_DIGITS) {
            throw new BadCell("A spreadsheet writes long numbers so, and loses their last digits. Export it in full.");
        }
        if (value.stripTrailingZeros().scale() > scale) {
            throw BadCell.wouldLoseDigits();
        }
        return value.movePointRight(scale).toBigIntegerExact();
    }
}
