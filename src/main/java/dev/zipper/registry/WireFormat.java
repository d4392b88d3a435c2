package dev.zipper.registry;

import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Confluent's framing of an Avro value: the byte 0 and a big-endian schema id before it, or else a header that holds
 * either those five bytes or the byte 1 and a 16-byte GUID.
 */
public final class WireFormat {
    public static final String VALUE_HEADER = "__value_schema_id";
    public static final int PREFIX_BYTES = 5;

    private static final int GUID_BYTES = 17;

    private WireFormat() {}

    public static byte[] prefix(int schemaId) {
        return ByteBuffer.allocate(PREFIX_BYTES).put((byte) 0).putInt(schemaId).array();
    }

    /** The schema that a value's first bytes name, or null if they are no prefix. */
    public static @Nullable SchemaRef fromPrefix(byte[] bytes, int start, int length) {
        if (length < PREFIX_BYTES || bytes[start] != 0) {
            return null;
        }
        return new SchemaRef.Id(ByteBuffer.wrap(bytes).getInt(start + 1));
    }

    /** The schema that the header's value names, or null if it names none. */
    public static @Nullable SchemaRef fromHeader(byte[] header) {
        if (header.length == GUID_BYTES && header[0] == 1) {
            ByteBuffer guid = ByteBuffer.wrap(header);
            return new SchemaRef.Guid(new UUID(guid.getLong(1), guid.getLong(9)));
        }
        return fromPrefix(header, 0, header.length);
    }
}
