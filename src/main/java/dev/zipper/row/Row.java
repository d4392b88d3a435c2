package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A view of one row's Avro bytes. It finds its fields lazily, from the front and only as far as asked, and can be
 * pointed at row after row without allocating. Whatever meets damaged bytes throws {@link Malformed}.
 */
public final class Row {

    private static final byte[] NO_BYTES = {};

    private final ByteReader in = new ByteReader(NO_BYTES);
    private final ValueReader values = new ValueReader(in);
    private Layout layout;
    private byte[] bytes = NO_BYTES;
    private int end;

    /** Where each field begins, known up to and including {@code walked}. */
    private int[] offsets = {};

    private int walked;

    public Row(Layout layout, byte[] bytes, int from, int to) {
        this.layout = layout;
        wrap(layout, bytes, from, to);
    }

    public void wrap(Layout rowLayout, byte[] array, int from, int to) {
        if (offsets.length <= rowLayout.fields.length) {
            offsets = new int[rowLayout.fields.length + 1];
        }
        layout = rowLayout;
        bytes = array;
        end = to;
        offsets[0] = from;
        walked = 0;
    }

    public Layout layout() {
        return layout;
    }

    public int length() {
        return end - offsets[0];
    }

    byte[] array() {
        return bytes;
    }

    /** Where a field begins, its union's byte included; for the number of fields, where the last one ends. */
    int offset(int field) {
        if (field > walked) {
            walk(field);
        }
        return offsets[field];
    }

    private void walk(int to) {
        Field[] fields = layout.fields;
        int[] found = offsets;
        ByteReader reader = in.wrap(bytes, found[walked], end);
        int i = walked;
        try {
            for (; i < to; i++) {
                if (hasValue(fields[i], reader)) {
                    skip(fields[i]);
                }
                found[i + 1] = reader.position();
            }
        } catch (Malformed e) {
            throw inColumn(i, e);
        }
        if (to == fields.length) {
            requireEnd();
        }
        walked = to;
    }

    /** A reader at the row's first byte, valid until the row is next used. */
    ByteReader rewind() {
        return in.wrap(bytes, offsets[0], end);
    }

    /** Moves the row's reader past a value. */
    void skip(Field field) {
        switch (field.width) {
            case COUNTED -> in.skipBytes();
            case VARINT -> in.skipVarint();
            case FIXED -> in.skip(field.size);
            default -> values.skip(field.type);
        }
    }

    void requireEnd() {
        if (in.hasMore()) {
            throw new Malformed((end - in.position()) + " bytes follow the last column");
        }
    }

    /** Reads the byte of the field's union, if it has one. */
    static boolean hasValue(Field field, ByteReader reader) {
        if (!field.optional()) {
            return true;
        }
        byte branch = reader.readByte();
        if (branch != field.valueByte && branch != field.nullByte) {
            throw new Malformed("a union of 2 choices has another index");
        }
        return branch == field.valueByte;
    }

    Malformed inColumn(int field, Malformed cause) {
        return new Malformed("in column '" + layout.fields[field].column.name() + "', " + cause.getMessage());
    }

    /** A reader of a field's value, valid until the row is next used; null if its union says NULL. */
    @Nullable
    ByteReader open(int field) {
        int to = offset(field + 1);
        int from = offsets[field];
        Field described = layout.fields[field];
        if (!described.optional()) {
            return in.wrap(bytes, from, to);
        }
        return bytes[from] == described.nullByte ? null : in.wrap(bytes, from + 1, to);
    }

    /** Reads from where {@link #open} has put the reader. */
    ValueReader values() {
        return values;
    }

    /** A field's value; NULL for the field -1, which a schema lacks. */
    @Nullable
    Object value(int field) {
        if (field < 0 || open(field) == null) {
            return null;
        }
        try {
            return values.read(layout.fields[field].type);
        } catch (Malformed e) {
            throw inColumn(field, e);
        }
    }

    /** Replaces the writer's contents with the {@link KeyText}. */
    public void writeKey(ByteWriter text) {
        text.clear();
        int[] keyFields = layout.keyFields;
        for (int i = 0; i < keyFields.length; i++) {
            KeyText.separate(text, i);
            Field field = layout.fields[keyFields[i]];
            ByteReader part = open(keyFields[i]);
            if (part != null && field.isPlain(Schema.Type.STRING)) {
                int start = part.skipBytes();
                KeyText.append(text, bytes, start, part.position(), keyFields.length);
            } else if (part != null && (field.isPlain(Schema.Type.LONG) || field.isPlain(Schema.Type.INT))) {
                text.appendDigits(part.readLong());
            } else {
                Object value = value(keyFields[i]);
                if (value == null) {
                    throw new Malformed("its key column '" + field.column.name() + "' is NULL");
                }
                byte[] other = KeyText.part(value).getBytes(UTF_8);
                KeyText.append(text, other, 0, other.length, keyFields.length);
            }
        }
        if (text.size() > KeyText.MAX_BYTES) {
            throw new Malformed("its key has %d bytes, and the limit is %d".formatted(text.size(), KeyText.MAX_BYTES));
        }
    }

    public String key() {
        ByteWriter text = new ByteWriter();
        writeKey(text);
        return new String(text.array(), 0, text.size(), UTF_8);
    }

    /** The hash of the {@link KeyText}, which it leaves in the scratch writer. */
    public HashValue128 keyHash(ByteWriter scratch) {
        writeKey(scratch);
        return KeyText.hash(scratch.array(), scratch.size());
    }

    /**
     * A hash of the bytes of the key and the compared fields. Rows with equal fingerprints mean the same; rows that mean
     * the same may differ in it. The last stretch is taken to the row's end unwalked: if it equals one that was checked
     * before, it needs no check.
     */
    public HashValue128 fingerprint(ByteWriter scratch) {
        int[] stretches = layout.fingerprinted;
        int fieldCount = layout.fields.length;
        if (stretches[stretches.length - 1] < fieldCount) {
            offset(fieldCount);
        }
        if (stretches.length == 2) {
            int from = offset(stretches[0]);
            return layout.hasher.hashBytesTo128Bits(bytes, from, boundary(stretches[1]) - from);
        }
        append(stretches, scratch.clear());
        return layout.hasher.hashBytesTo128Bits(scratch.array(), 0, scratch.size());
    }

    /** As {@link #offset}, but it takes the row's end on trust instead of walking to it. */
    int boundary(int field) {
        return field == layout.fields.length ? end : offset(field);
    }

    private void append(int[] stretches, ByteWriter out) {
        for (int i = 0; i < stretches.length; i += 2) {
            out.append(bytes, offset(stretches[i]), boundary(stretches[i + 1]));
        }
    }

    /** Writes a length and the row's bytes. */
    public void writeWhole(ByteWriter out) {
        out.writeBytes(bytes, offsets[0], end);
    }

    /** Writes a length and the bytes that the row has under {@link Layout#stored()}. */
    public void writeStored(ByteWriter out) {
        int[] kept = layout.kept;
        int length = 0;
        for (int i = 0; i < kept.length; i += 2) {
            length += boundary(kept[i + 1]) - offset(kept[i]);
        }
        append(kept, out.writeLong(length));
    }
}
