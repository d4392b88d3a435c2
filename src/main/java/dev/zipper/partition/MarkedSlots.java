package dev.zipper.partition;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of slots that is filled in any order. A compressed bitmap searches on every addition, which took a tenth of a
 * day's time, so a set that has grown dense is a plain one until it is next asked for whole.
 */
final class MarkedSlots {
    /** A plain set then costs 32 to 64 bytes at most for each slot in it, however many runs are in flight. */
    private static final int SLOTS_A_MARK = 256;

    private RoaringBitmap sparse = new RoaringBitmap();
    private @Nullable BitSet dense;

    /** The additions since it was last whole. */
    private long count;

    /** Says whether the slot is new. */
    boolean add(int slot) {
        if (dense != null && slot / SLOTS_A_MARK > count) {
            whole();
        }
        count++;
        if (dense != null) {
            boolean had = dense.get(slot);
            dense.set(slot);
            return !had;
        }
        boolean added = sparse.checkedAdd(slot);
        if (count > sparse.last() / SLOTS_A_MARK) {
            dense = BitSetUtil.bitsetOf(sparse);
        }
        return added;
    }

    boolean contains(int slot) {
        return dense == null ? sparse.contains(slot) : dense.get(slot);
    }

    /** The set itself, until the next {@link #add}. */
    RoaringBitmap whole() {
        if (dense != null) {
            sparse = BitSetUtil.bitmapOf(dense);
            dense = null;
            count = 0;
        }
        return sparse;
    }
}
