package dev.zipper.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A position in a part of an array. Every read is checked against the part's end, and throws {@link Malformed}. */
public final class ByteReader {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int MAX_INT_BYTES = 5;

    private byte[] bytes;
    private int position;
    private int end;

    public ByteReader(byte[] bytes) {
        this.bytes = bytes;
        this.end = bytes.length;
    }

    /** Moves to another part, so that one reader serves many rows. */
    public ByteReader wrap(byte[] array, int from, int to) {
        bytes = array;
        position = from;
        end = to;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public boolean hasMore() {
        return position < end;
    }

    public byte readByte() {
        return bytes[skip(1)];
    }

    /** A zig-zag varint. */
    public long readLong() {
        long raw = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            raw |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (raw >>> 1) ^ -(raw & 1);
            }
        }
        throw new Malformed("a number runs on for more than 10 bytes");
    }

    /** A zig-zag varint of at most 32 bits. */
    public int readInt() {
        int start = position;
        if (start < end && bytes[start] >= 0) {
            position = start + 1;
            return (bytes[start] >>> 1) ^ -(bytes[start] & 1);
        }
        long value = readLong();
        if (value != (int) value || position - start > MAX_INT_BYTES) {
            throw new Malformed("an int has more than 32 bits");
        }
        return (int) value;
    }

    public void skipVarint() {
        if (end - position >= Long.BYTES) {
            long lastBytes = ~(long) LONG.get(bytes, position) & HIGH_BITS;
            if (lastBytes != 0) {
                position += (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
                return;
            }
        }
        readLong();
    }

    /** Four bytes, the lowest first. */
    public int readFixedInt() {
        return (int) INT.get(bytes, skip(Integer.BYTES));
    }

    /** Eight bytes, the lowest first. */
    public long readFixedLong() {
        return (long) LONG.get(bytes, skip(Long.BYTES));
    }

    /** Passes over some bytes, and gives the position of the first. */
    public int skip(int length) {
        int start = position;
        if (length < 0 || length > end - start) {
            throw new Malformed(length < 0 ? "a length is negative" : "the bytes end too early");
        }
        position = start + length;
        return start;
    }

    /** Passes over a length and that many bytes, and gives the position of the first of those. */
    public int skipBytes() {
        return skip(readInt());
    }

    public byte[] readBytes() {
        int start = skipBytes();
        return Arrays.copyOfRange(bytes, start, position);
    }

    public String readString() {
        int start = skipBytes();
        return new String(bytes, start, position - start, UTF_8);
    }
}
