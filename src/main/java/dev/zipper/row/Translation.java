package dev.zipper.row;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.google.common.collect.Iterables;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row the fingerprint that it would have had under another schema. On the day when a column is added, moved or
 * made nullable, every row has new bytes; with this, the unchanged ones are still known without reading the store.
 */
public final class Translation {
    private final Layout target;

    /** Compared fields that the target lacks. They must be NULL. */
    private final int[] extras;

    private final List<Piece> pieces;

    /**
     * A stretch of the row's fields, copied as it is; or one field, or none, that has to be put in the target's union.
     *
     * @param into null for a stretch
     */
    private record Piece(int from, int to, @Nullable Field into) {}

    private Translation(Layout target, int[] extras, List<Piece> pieces) {
        this.target = target;
        this.extras = extras;
        this.pieces = pieces;
    }

    /** Null if no row of the one layout can be written under the other by moving bytes. */
    public static @Nullable Translation between(Layout source, Layout target) {
        Map<String, Integer> unmatched = new HashMap<>();
        for (int i = 0; i < source.fields.length; i++) {
            if (source.fields[i].fingerprinted()
                    && unmatched.put(source.fields[i].column.names().getFirst(), i) != null) {
                return null;
            }
        }
        List<Piece> pieces = new ArrayList<>();
        for (Field into :
                Arrays.stream(target.fields).filter(Field::fingerprinted).toList()) {
            Integer index = unmatched.remove(into.column.names().getFirst());
            if (index == null ? !into.optional() : !sameBytes(source.fields[index], into)) {
                return null;
            }
            if (index == null) {
                pieces.add(new Piece(0, 0, into));
            } else {
                add(pieces, index, source.fields[index].nullByte == into.nullByte ? null : into);
            }
        }
        int[] extras = unmatched.values().stream().mapToInt(Integer::intValue).toArray();
        return new Translation(target, extras, pieces);
    }

    private static boolean sameBytes(Field field, Field into) {
        boolean widened = field.isPlain(Schema.Type.LONG) && into.isPlain(Schema.Type.INT);
        return field.role() == into.role() && (widened || field.encoding.equals(into.encoding));
    }

    private static void add(List<Piece> pieces, int field, @Nullable Field into) {
        Piece last = Iterables.getLast(pieces, null);
        if (into == null && last != null && last.into() == null && last.to() == field) {
            pieces.set(pieces.size() - 1, new Piece(last.from(), field + 1, null));
        } else {
            pieces.add(new Piece(field, field + 1, into));
        }
    }

    /**
     * The row's fingerprint under the target, or null if the target cannot hold it.
     *
     * @throws Malformed if the row is damaged
     */
    public @Nullable HashValue128 fingerprint(Row row, ByteWriter scratch) {
        row.offset(row.layout().fields.length);
        for (int extra : extras) {
            if (row.open(extra) != null) {
                return null;
            }
        }
        scratch.clear();
        for (Piece piece : pieces) {
            if (piece.into() == null) {
                scratch.append(row.array(), row.offset(piece.from()), row.offset(piece.to()));
            } else if (!rewrap(row, piece, piece.into(), scratch)) {
                return null;
            }
        }
        return target.hasher.hashBytesTo128Bits(scratch.array(), 0, scratch.size());
    }

    private static boolean rewrap(Row row, Piece piece, Field into, ByteWriter out) {
        ByteReader value = piece.from() == piece.to() ? null : row.open(piece.from());
        if (into.optional()) {
            out.writeByte(value == null ? into.nullByte : into.valueByte);
        }
        if (value != null) {
            out.append(row.array(), value.position(), row.offset(piece.to()));
        }
        return value != null || into.optional();
    }
}
