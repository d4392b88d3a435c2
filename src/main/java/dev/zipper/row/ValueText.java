package dev.zipper.row;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.zipper.bytes.Malformed;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text under which the chain carries values that warehouses have no exact type for. */
final class ValueText {
    /** The longest JSON text of one row's nested values together, in characters. */
    static final int MAX_JSON_LENGTH = 4 * 1024 * 1024;

    private static final JsonFactory JSON = new JsonFactory();

    /** Always nine digits, so that the texts sort as the times do. */
    private static final DateTimeFormatter NANOS = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS");

    private ValueText() {}

    /** A value as text that means exactly it: dates and times in ISO form, and bytes as {@code \x} and hex digits. */
    static String exact(Object value) {
        return switch (value) {
            case Float number -> NumberOutput.toString(number, true);
            // With an exponent, a whole number would look like one that a spreadsheet has shortened.
            case Double number
            when Math.abs(number) >= 1e7 && Math.abs(number) < 0x1p53 ->
                new BigDecimal(NumberOutput.toString(number, true)).toPlainString();
            case Double number -> NumberOutput.toString(number, true);
            case BigDecimal decimal -> decimal.toPlainString();
            case ByteBuffer bytes -> "\\x" + HexFormat.of().formatHex(Values.bytes(bytes));
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case Instant instant -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atOffset(ZoneOffset.UTC));
            case Struct _, List<?> _ -> json(value);
            default -> value.toString();
        };
    }

    static String nanoTimestamp(Object value) {
        return value instanceof Instant instant
                ? NANOS.format(instant.atOffset(ZoneOffset.UTC)) + "Z"
                : NANOS.format((LocalDateTime) value);
    }

    /** Members are in the order of their names, bytes in Base64, and dates, times, NaN and infinities in quotes. */
    static String json(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            write(value, out, text.getBuffer());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void checkLength(int length) {
        if (length > MAX_JSON_LENGTH) {
            throw new Malformed(
                    "as JSON, the row's nested values pass the limit of " + MAX_JSON_LENGTH + " characters");
        }
    }

    private static void write(@Nullable Object value, JsonGenerator out, CharSequence soFar) throws IOException {
        checkLength(soFar.length());
        switch (value) {
            case Struct struct -> {
                out.writeStartObject();
                for (Map.Entry<String, @Nullable Object> member :
                        struct.members().entrySet()) {
                    out.writeFieldName(member.getKey());
                    write(member.getValue(), out, soFar);
                }
                out.writeEndObject();
            }
            case List<?> list -> {
                out.writeStartArray();
                for (Object element : list) {
                    write(element, out, soFar);
                }
                out.writeEndArray();
            }
            case BigDecimal decimal -> out.writeNumber(decimal.toPlainString());
            case ByteBuffer bytes -> out.writeBinary(Values.bytes(bytes));
            case Temporal time -> out.writeString(time instanceof Instant ? time.toString() : exact(time));
            case null, default -> out.writeObject(value);
        }
    }
}
