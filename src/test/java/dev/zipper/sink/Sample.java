package dev.zipper.sink;

import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;

/** A column with an awkward name, and awkward values for it, as text that the warehouse must give back. */
record Sample(String name, ColumnType type, List<String> texts) {
    /** 02:30 on 2021-03-14 did not exist in Los Angeles, nor did 1582-10-10 in the Julian calendar's last year. */
    static final List<Sample> EVERY_TYPE = List.of(
            of("order", Kind.BOOLEAN, 0, "true", "false", "true", "false"),
            of("user", Kind.INT, 0, "-2147483648", "2147483647", "0", "-1"),
            of("START_DT", Kind.LONG, 0, "-9223372036854775808", "9223372036854775807", "0", "1"),
            of("账户ID", Kind.FLOAT, 0, "NaN", "-Infinity", "0.1", "1.4E-45"),
            of("Имя", Kind.DOUBLE, 0, "NaN", "Infinity", "-0.0", "1.7976931348623157E308"),
            new Sample("_1st", ColumnType.decimal(20, 2), List.of("600.00", "-0.01", "0.00", "999999999999999999.99")),
            of("Größe", Kind.BIG_DECIMAL, 0, "1.5", "-0.000000000000000000001", "0", "1" + "0".repeat(60)),
            of("op", Kind.TEXT, 0, "", "a ", "'); -- \\ \"张三\"\n😀", "NULL"),
            of("Select", Kind.JSON, 0, "{\"b\":1,\"a\":[null]}", "[]", "\"\"", "null"),
            of("blob", Kind.BYTES, 0, "\\x", "\\x00", "\\xff00", "\\x5c78"),
            of("date", Kind.DATE, 0, "0001-01-01", "1582-10-10", "1969-12-31", "9999-12-31"),
            of("time", Kind.TIME, 3, "00:00:00", "02:30:00", "12:00:00.001", "23:59:59.999"),
            of("time6", Kind.TIME, 6, "00:00:00", "02:30:00", "12:00:00.000001", "23:59:59.999999"),
            moments("at", Kind.TIMESTAMP, 3, "Z"),
            moments("at6", Kind.TIMESTAMP, 6, "Z"),
            moments("local", Kind.LOCAL_TIMESTAMP, 3, ""),
            moments("local6", Kind.LOCAL_TIMESTAMP, 6, ""),
            moments("nanos", Kind.NANO_TIMESTAMP, 9, "Z"));

    private static Sample of(String name, Kind kind, int precision, String... texts) {
        return new Sample(name, new ColumnType(kind, precision, 0), List.of(texts));
    }

    private static Sample moments(String name, Kind kind, int digits, String zone) {
        String last = "." + "9".repeat(digits) + zone;
        return of(
                name,
                kind,
                digits,
                "0001-01-01T00:00:00" + zone,
                "1582-10-10T23:59:59" + last,
                "2021-03-14T02:30:00" + zone,
                "9999-12-31T23:59:59" + last);
    }

    /** What Avro's encoder takes for a text of this type. */
    static Object avro(ColumnType type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> ByteBuffer.wrap(new BigDecimal(text).unscaledValue().toByteArray());
            case BYTES -> ByteBuffer.wrap(HexFormat.of().parseHex(text.substring(2)));
            case DATE -> (int) LocalDate.parse(text).toEpochDay();
            case TIME -> {
                long micros = LocalTime.parse(text).toNanoOfDay() / 1000;
                yield type.precision() == 3 ? (Object) (int) (micros / 1000) : (Object) micros;
            }
            case TIMESTAMP, LOCAL_TIMESTAMP -> {
                Instant instant = Instant.parse(text.endsWith("Z") ? text : text + "Z");
                yield type.precision() == 3
                        ? instant.toEpochMilli()
                        : instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
            }
            default -> text;
        };
    }
}
