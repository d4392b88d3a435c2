package dev.zipper.local;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/**
 * Decodes a chain's values as text that PostgreSQL reads exactly. Debezium's sink binds a NULL without a type and a value
 * with one, so the server would parse and plan an insert anew whenever its NULLs move. Text is bound as NULL is.
 */
final class ValueTexts {
    private ValueTexts() {}

    static ConnectRows.Reader reader(Schema type) {
        if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return in -> new BigDecimal(new BigInteger(in.readBytes(null).array()), decimal.getScale()).toString();
        }
        return switch (String.valueOf(type.getProp("logicalType"))) {
            case "date" -> in -> LocalDate.ofEpochDay(in.readInt()).toString();
            case "time-millis" -> in -> time(in.readInt() * 1000L);
            case "time-micros" -> in -> time(in.readLong());
            case "timestamp-millis" -> in -> timestamp(in.readLong() * 1000) + "Z";
            case "timestamp-micros" -> in -> timestamp(in.readLong()) + "Z";
            case "local-timestamp-millis" -> in -> timestamp(in.readLong() * 1000);
            case "local-timestamp-micros" -> in -> timestamp(in.readLong());
            default -> plain(type);
        };
    }

    /** A float has all its digits, since its column may have been widened. */
    private static ConnectRows.Reader plain(Schema type) {
        return switch (type.getType()) {
            case BOOLEAN -> in -> in.readBoolean() ? "t" : "f";
            case INT, LONG -> in -> Long.toString(in.readLong());
            case FLOAT -> in -> NumberOutput.toString((double) in.readFloat(), true);
            case DOUBLE -> in -> NumberOutput.toString(in.readDouble(), true);
            case BYTES ->
                in -> "\\x" + HexFormat.of().formatHex(in.readBytes(null).array());
            default -> Decoder::readString;
        };
    }

    private static String time(long micros) {
        return LocalTime.ofNanoOfDay(micros * 1000).toString();
    }

    private static String timestamp(long micros) {
        return LocalDateTime.ofEpochSecond(
                        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000, ZoneOffset.UTC)
                .toString();
    }
}
