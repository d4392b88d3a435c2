package dev.zipper.source;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import com.google.common.io.BaseEncoding;
import dev.zipper.bytes.ByteWriter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Chooses the conversion for an Avro type, and holds those that are neither numbers nor times. */
final class Conversions {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Each word for true is followed by its opposite. */
    private static final String[] FLAGS = {"true", "false", "t", "f", "1", "0", "y", "n", "yes", "no"};

    private Conversions() {}

    /** Any type has a conversion, but that of a record, array, map or union refuses every value. */
    static Conversion of(Schema type, Numbers numbers, Times times) {
        LogicalType logical = type.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return numbers.marked(
                    numbers.decimal(decimal, type.getType() == Schema.Type.FIXED ? type.getFixedSize() : 0));
        }
        return switch (logical == null ? "" : logical.getName()) {
            case "big-decimal" -> numbers.marked(numbers.bigDecimal(type));
            case "uuid" -> uuid(type);
            case "date" -> times.date();
            case "time-millis" -> times.time(Times.Unit.MILLISECOND);
            case "time-micros" -> times.time(Times.Unit.MICROSECOND);
            case "timestamp-millis" -> times.instant(Times.Unit.MILLISECOND);
            case "timestamp-micros" -> times.instant(Times.Unit.MICROSECOND);
            case "timestamp-nanos" -> times.instant(Times.Unit.NANOSECOND);
            case "local-timestamp-millis" -> times.local(Times.Unit.MILLISECOND);
            case "local-timestamp-micros" -> times.local(Times.Unit.MICROSECOND);
            case "local-timestamp-nanos" -> times.local(Times.Unit.NANOSECOND);
            case "duration" -> Durations.conversion();
            default -> plain(type, numbers);
        };
    }

    private static Conversion plain(Schema type, Numbers numbers) {
        return switch (type.getType()) {
            case STRING -> new Conversion("text", Conversions::writeText);
            case BOOLEAN -> new Conversion("true or false", Conversions::writeFlag);
            case INT -> numbers.marked(numbers.whole(Integer.MIN_VALUE, Integer.MAX_VALUE, "int"));
            case LONG -> numbers.marked(numbers.whole(Long.MIN_VALUE, Long.MAX_VALUE, "long"));
            case FLOAT -> numbers.marked(FloatingPoint.floats());
            case DOUBLE -> numbers.marked(FloatingPoint.doubles());
            case ENUM -> symbol(type);
            case BYTES -> new Conversion("bytes", (chars, from, to, out) -> out.writeBytes(hex(chars, from, to)));
            case FIXED -> fixed(type.getFixedSize());
            case NULL, RECORD, ARRAY, MAP, UNION ->
                new Conversion("an empty field", (chars, from, to, out) -> {
                    throw new BadCell("Text cannot be loaded as an Avro %s. Make the field a string in the schema."
                            .formatted(type.getType().getName()));
                });
        };
    }

    private static void writeText(char[] chars, int from, int to, ByteWriter out) {
        if (!out.writeIfAscii(chars, from, to)) {
            String text = new String(chars, from, to - from);
            if (TextFile.isUndecodable(text)) {
                throw new BadCell("It is not in the file's encoding.");
            }
            out.writeString(text);
        }
    }

    private static void writeFlag(char[] chars, int from, int to, ByteWriter out) {
        for (int i = 0; i < FLAGS.length; i++) {
            if (spells(FLAGS[i], chars, from, to)) {
                out.writeByte(i % 2 == 0 ? 1 : 0);
                return;
            }
        }
        throw new BadCell("Write true, t, yes, y or 1, or their opposites.");
    }

    private static boolean spells(String word, char[] chars, int from, int to) {
        boolean same = word.length() == to - from;
        for (int i = 0; same && i < word.length(); i++) {
            same = Character.toLowerCase(chars[from + i]) == word.charAt(i);
        }
        return same;
    }

    private static Conversion symbol(Schema type) {
        return new Conversion("one of " + String.join(", ", type.getEnumSymbols()), (chars, from, to, out) -> {
            String symbol = new String(chars, from, to - from);
            if (!type.hasEnumSymbol(symbol)) {
                throw new BadCell("Correct it, or add the symbol to the schema.");
            }
            out.writeLong(type.getEnumOrdinal(symbol));
        });
    }

    private static Conversion uuid(Schema type) {
        return new Conversion("a UUID", (chars, from, to, out) -> {
            String text = new String(chars, from, to - from).toLowerCase(Locale.ROOT);
            if (!UUID_TEXT.matcher(text).matches()) {
                throw new BadCell("Write it as 123e4567-e89b-12d3-a456-426614174000.");
            }
            if (type.getType() == Schema.Type.STRING) {
                out.writeString(text);
            } else {
                UUID uuid = UUID.fromString(text);
                out.writeFixedLong(Long.reverseBytes(uuid.getMostSignificantBits()));
                out.writeFixedLong(Long.reverseBytes(uuid.getLeastSignificantBits()));
            }
        });
    }

    private static Conversion fixed(int size) {
        return new Conversion(size + " bytes", (chars, from, to, out) -> {
            byte[] bytes = hex(chars, from, to);
            if (bytes.length != size) {
                throw new BadCell("That is " + bytes.length + ". Correct it, or make the field's type bytes.");
            }
            out.append(bytes, 0, bytes.length);
        });
    }

    /** The prefix is required, since without one the same text could be Base64 or the bytes themselves. */
    private static byte[] hex(char[] chars, int from, int to) {
        String text = new String(chars, from, to - from).toUpperCase(Locale.ROOT);
        if (!(text.startsWith("\\X") || text.startsWith("0X"))
                || !BaseEncoding.base16().canDecode(text.substring(2))) {
            throw new BadCell("Write bytes in hexadecimal after \\x or 0x, as in \\x00ff.");
        }
        return BaseEncoding.base16().decode(text.substring(2));
    }
}
