package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.zipper.bytes.ByteWriter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.common.utils.Utils;

/**
 * A business key as text, which is its identity and decides its partition. One part stands as it is. Several are joined
 * by {@code |}, and a backslash goes before each {@code |} and backslash within them. Equal values give equal text
 * whatever their Avro type.
 */
public final class KeyText {
    /** The longest key, as UTF-8. An entry of a PostgreSQL index has at most 2,704 bytes. */
    public static final int MAX_BYTES = 2000;

    private static final Hasher128 HASHER = Hashing.xxh3_128();

    private KeyText() {}

    /** What the index knows a key by, given its UTF-8 text. */
    public static HashValue128 hash(byte[] text, int length) {
        return HASHER.hashBytesTo128Bits(text, 0, length);
    }

    public static String of(List<Object> values) {
        ByteWriter text = new ByteWriter();
        for (int i = 0; i < values.size(); i++) {
            byte[] part = part(values.get(i)).getBytes(UTF_8);
            separate(text, i);
            append(text, part, 0, part.length, values.size());
        }
        return new String(text.array(), 0, text.size(), UTF_8);
    }

    /** The partition that Java's default partitioner gives a key's UTF-8 text. */
    public static int partition(byte[] text, int partitions) {
        return Utils.toPositive(Utils.murmur2(text)) % partitions;
    }

    /** Comes before each part of a key. */
    public static void separate(ByteWriter text, int partIndex) {
        if (partIndex > 0) {
            text.writeByte('|');
        }
    }

    /** Adds a part, given as UTF-8, to a key of so many parts. */
    public static void append(ByteWriter text, byte[] part, int from, int to, int parts) {
        int rest = from;
        for (int i = from; parts > 1 && i < to; i++) {
            if (part[i] == '|' || part[i] == '\\') {
                text.append(part, rest, i).writeByte('\\');
                rest = i;
            }
        }
        text.append(part, rest, to);
    }

    static String part(Object value) {
        return switch (value) {
            case BigDecimal decimal -> decimal.stripTrailingZeros().toPlainString();
            // The decimal digits of Double.toString differ between releases of Java. Adding zero turns -0.0 into 0.0.
            case Float _, Double _ -> Double.toHexString(((Number) value).doubleValue() + 0.0);
            case ByteBuffer buffer -> HexFormat.of().formatHex(Values.bytes(buffer));
            default -> value.toString();
        };
    }
}
