package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;

import com.google.common.base.Utf8;
import com.google.common.math.LongMath;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.ColumnType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads or passes over Avro values of any type. A value is null, or a Boolean, Long, Float, Double, BigDecimal, String,
 * ByteBuffer, LocalDate, LocalTime, Instant, LocalDateTime, List or {@link Struct}. Avro's own decoder would allocate
 * whatever a damaged length asks for, and recurse without limit.
 */
final class ValueReader {
    static final int MAX_DEPTH = 64;

    /** The most values inside one column. Bytes do not bound them, since a null or an empty record takes none. */
    static final int MAX_VALUES = 1_000_000;

    private final ByteReader in;
    private int budget;

    ValueReader(ByteReader in) {
        this.in = in;
    }

    @Nullable
    Object read(AvroType type) {
        budget = MAX_VALUES;
        return visit(type, 0, true);
    }

    void skip(AvroType type) {
        budget = MAX_VALUES;
        visit(type, 0, false);
    }

    private @Nullable Object visit(AvroType type, int depth, boolean keep) {
        if (depth > MAX_DEPTH) {
            throw new Malformed("values are nested more than " + MAX_DEPTH + " deep, which is the limit");
        }
        if (--budget < 0) {
            throw new Malformed("it holds more than " + MAX_VALUES + " values, which is the limit");
        }
        return switch (type.form) {
            case UNION -> visit(type.parts.get(index(type.parts.size(), "union")), depth, keep);
            case RECORD -> record(type, depth + 1, keep);
            case ARRAY, MAP -> collection(type, depth + 1, keep);
            default -> keep ? scalar(type) : skipScalar(type);
        };
    }

    private @Nullable Struct record(AvroType type, int depth, boolean keep) {
        Struct record = keep ? new Struct(new TreeMap<>(), true) : null;
        for (int i = 0; i < type.parts.size(); i++) {
            Object value = visit(type.parts.get(i), depth, keep);
            if (record != null) {
                record.members().put(type.names.get(i), value);
            }
        }
        return record;
    }

    private @Nullable Object collection(AvroType type, int depth, boolean keep) {
        boolean keyed = type.form == Schema.Type.MAP;
        List<@Nullable Object> list = keep && !keyed ? new ArrayList<>() : null;
        Struct map = keep && keyed ? new Struct(new TreeMap<>(), false) : null;
        for (long count = blockCount(); count > 0; count = blockCount()) {
            for (long i = 0; i < count; i++) {
                if (map != null) {
                    map.members().put(text(), visit(type.parts.getFirst(), depth, true));
                } else if (list != null) {
                    list.add(visit(type.parts.getFirst(), depth, true));
                } else {
                    if (keyed) {
                        in.skipBytes();
                    }
                    visit(type.parts.getFirst(), depth, false);
                }
            }
        }
        return keyed ? map : list;
    }

    /** A negative count is followed by the block's size in bytes. */
    private int blockCount() {
        int count = in.readInt();
        if (count == Integer.MIN_VALUE) {
            throw new Malformed("a block's count is out of range");
        }
        if (count < 0 && in.readLong() < 0) {
            throw new Malformed("a block's size is negative");
        }
        return Math.abs(count);
    }

    private @Nullable Object skipScalar(AvroType type) {
        switch (type.form) {
            case BOOLEAN -> in.skip(1);
            case INT, LONG, ENUM -> in.skipVarint();
            case FLOAT -> in.skip(Float.BYTES);
            case DOUBLE -> in.skip(Double.BYTES);
            case STRING, BYTES -> in.skipBytes();
            default -> in.skip(type.size);
        }
        return null;
    }

    private @Nullable Object scalar(AvroType type) {
        return switch (type.form) {
            case BOOLEAN -> bool();
            case INT -> number(type, in.readInt());
            case LONG -> number(type, in.readLong());
            case FLOAT -> Float.intBitsToFloat(in.readFixedInt());
            case DOUBLE -> Double.longBitsToDouble(in.readFixedLong());
            case STRING -> text();
            case ENUM -> type.names.get(index(type.names.size(), "enum"));
            case BYTES -> binary(type, in.skipBytes());
            case FIXED -> binary(type, in.skip(type.size));
            default -> null;
        };
    }

    boolean bool() {
        byte value = in.readByte();
        if (value != 0 && value != 1) {
            throw new Malformed("a boolean is neither 0 nor 1");
        }
        return value == 1;
    }

    private int index(int count, String of) {
        int index = in.readInt();
        if (index < 0 || index >= count) {
            throw new Malformed("a %s of %d choices has the index %d".formatted(of, count, index));
        }
        return index;
    }

    private String text() {
        int start = in.skipBytes();
        requireUtf8(in.array(), start, in.position());
        return new String(in.array(), start, in.position() - start, UTF_8);
    }

    static void requireUtf8(byte[] bytes, int from, int to) {
        if (!Utf8.isWellFormed(bytes, from, to - from)) {
            throw new Malformed("a string is not UTF-8");
        }
    }

    private static Object number(AvroType type, long value) {
        if (type.logical == AvroType.Logical.NONE) {
            return value;
        }
        Ranges.check(type, value);
        if (type.logical == AvroType.Logical.DATE) {
            return LocalDate.ofEpochDay(value);
        }
        long perSecond = LongMath.pow(10, type.precision);
        Instant instant = Instant.ofEpochSecond(
                Math.floorDiv(value, perSecond), Math.floorMod(value, perSecond) * (1_000_000_000 / perSecond));
        return switch (type.logical) {
            case TIME -> LocalTime.ofInstant(instant, ZoneOffset.UTC);
            case LOCAL_TIMESTAMP -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            default -> instant;
        };
    }

    private Object binary(AvroType type, int start) {
        ByteReader content = new ByteReader(in.array()).wrap(in.array(), start, in.position());
        return switch (type.logical) {
            case DECIMAL -> Ranges.decimal(in.array(), start, in.position(), type.precision, type.scale);
            case BIG_DECIMAL -> {
                int digits = content.skipBytes();
                int end = content.position();
                yield Ranges.decimal(in.array(), digits, end, ColumnType.MAX_PRECISION, content.readInt());
            }
            case UUID ->
                new UUID(Long.reverseBytes(content.readFixedLong()), Long.reverseBytes(content.readFixedLong()))
                        .toString();
            case DURATION -> duration(content);
            default -> ByteBuffer.wrap(Arrays.copyOfRange(in.array(), start, in.position()));
        };
    }

    /** Months, days and milliseconds, in ISO 8601. */
    private static String duration(ByteReader content) {
        long months = Integer.toUnsignedLong(content.readFixedInt());
        long days = Integer.toUnsignedLong(content.readFixedInt());
        BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(content.readFixedInt()), 3);
        return "P" + months + "M" + days + "DT" + seconds.stripTrailingZeros().toPlainString() + "S";
    }
}
