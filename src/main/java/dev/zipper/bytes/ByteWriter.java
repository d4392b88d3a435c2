package dev.zipper.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array that takes what {@link ByteReader} reads. */
public final class ByteWriter {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[128];
    private int size;

    /** The array behind it, valid up to {@link #size()} and until the next write. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    @CanIgnoreReturnValue
    public ByteWriter clear() {
        size = 0;
        return this;
    }

    @CanIgnoreReturnValue
    public ByteWriter writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    /** A zig-zag varint, which is how Avro writes both an int and a long. */
    @CanIgnoreReturnValue
    public ByteWriter writeLong(long value) {
        reserve(MAX_VARINT_BYTES);
        long raw = (value << 1) ^ (value >> 63);
        while ((raw & ~0x7fL) != 0) {
            bytes[size++] = (byte) (raw | 0x80);
            raw >>>= 7;
        }
        bytes[size++] = (byte) raw;
        return this;
    }

    @CanIgnoreReturnValue
    public ByteWriter writeFixedInt(int value) {
        reserve(Integer.BYTES);
        INT.set(bytes, size, value);
        size += Integer.BYTES;
        return this;
    }

    @CanIgnoreReturnValue
    public ByteWriter writeFixedLong(long value) {
        reserve(Long.BYTES);
        LONG.set(bytes, size, value);
        size += Long.BYTES;
        return this;
    }

    /** The bytes alone, without a length. */
    @CanIgnoreReturnValue
    public ByteWriter append(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
        return this;
    }

    @CanIgnoreReturnValue
    public ByteWriter append(ByteWriter source) {
        return append(source.bytes, 0, source.size);
    }

    @CanIgnoreReturnValue
    public ByteWriter writeBytes(byte[] source, int from, int to) {
        return writeLong(to - from).append(source, from, to);
    }

    @CanIgnoreReturnValue
    public ByteWriter writeBytes(byte[] source) {
        return writeBytes(source, 0, source.length);
    }

    @CanIgnoreReturnValue
    public ByteWriter writeString(String text) {
        return writeBytes(text.getBytes(UTF_8));
    }

    /** As {@link #writeString}, without allocating. Writes nothing and gives false unless the text is all ASCII. */
    public boolean writeIfAscii(char[] text, int from, int to) {
        int before = size;
        int length = to - from;
        writeLong(length).reserve(length);
        byte[] target = bytes;
        int start = size;
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            allBits |= text[from + i];
            target[start + i] = (byte) text[from + i];
        }
        size = allBits < 0x80 ? start + length : before;
        return allBits < 0x80;
    }

    /** A number as decimal digits in ASCII, without a length. */
    public void appendDigits(long value) {
        if (value < 0) {
            writeByte('-');
        }
        int digits = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            digits++;
        }
        reserve(digits);
        long rest = value;
        for (int i = size + digits - 1; i >= size; i--) {
            bytes[i] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
        size += digits;
    }

    private void reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
        }
    }
}
