package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.problem.Problem;
import java.util.Arrays;

/**
 * Finds a key's slot by the hash of the key, and knows the fingerprint of the slot's base row. It is all that an
 * unchanged row touches. It lives in memory, and is rebuilt from the {@link KeyPages}.
 *
 * <p>A slot takes three longs: 104 bits of the key's hash and 88 of the fingerprint. Ten billion keys then confuse two
 * with a chance of 3 in 10^12, and a billion keys that all change daily for ten years miss one change with a chance of 1
 * in 10^14. An open-addressed table of slot numbers, at most half full, adds 8 to 16 bytes a key.
 */
final class KeyIndex {
    static final int MAX_KEYS = 1 << 29;

    private static final int LONGS = 3;
    private static final int CHUNK_BITS = 12;
    private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
    private static final long FINGERPRINT_BITS = (1L << 24) - 1;

    private long[][] chunks = {};

    /** Each entry is a slot plus one, or 0. A key's search begins at the top bits of its hash. */
    private int[] table = new int[16];

    private int shift = Long.SIZE - 4;
    private int size;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the reads of warm().
    private long warmed;

    /** The key's slot, or -1. */
    int find(long high, long low) {
        int mask = table.length - 1;
        for (int i = (int) (high >>> shift); table[i] != 0; i = (i + 1) & mask) {
            int slot = table[i] - 1;
            long[] chunk = chunks[slot >>> CHUNK_BITS];
            int at = (slot & CHUNK_MASK) * LONGS;
            if (chunk[at] == high && ((chunk[at + 1] ^ low) & ~FINGERPRINT_BITS) == 0) {
                return slot;
            }
        }
        return -1;
    }

    /** Reads what {@link #find} will read for some keys, in loops whose cache misses overlap. */
    void warm(long[] highs, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += table[(int) (highs[i] >>> shift)];
        }
        for (int i = 0; i < count && size > 0; i++) {
            int home = (int) (highs[i] >>> shift);
            int first = Math.max(table[home] - 1, 0);
            int second = Math.max(table[(home + 1) & (table.length - 1)] - 1, 0);
            sum += word(first, 0) + word(first, 2) + word(second, 0);
        }
        warmed = sum;
    }

    boolean hasFingerprint(int slot, long high, long low) {
        return word(slot, 2) == high && ((word(slot, 1) ^ low) & FINGERPRINT_BITS) == 0;
    }

    void setFingerprint(int slot, long high, long low) {
        long[] chunk = chunks[slot >>> CHUNK_BITS];
        int at = (slot & CHUNK_MASK) * LONGS;
        chunk[at + 1] = (chunk[at + 1] & ~FINGERPRINT_BITS) | (low & FINGERPRINT_BITS);
        chunk[at + 2] = high;
    }

    /** Gives a key a free slot. */
    void add(int slot, long high, long low) {
        if (size == MAX_KEYS) {
            throw Problem.failed(
                    "A partition has reached its limit of %d keys. Load the table into a topic with more partitions."
                            .formatted(MAX_KEYS));
        }
        while (slot >>> CHUNK_BITS >= chunks.length) {
            chunks = Arrays.copyOf(chunks, chunks.length + 1);
            chunks[chunks.length - 1] = new long[LONGS << CHUNK_BITS];
        }
        long[] chunk = chunks[slot >>> CHUNK_BITS];
        chunk[(slot & CHUNK_MASK) * LONGS] = high;
        chunk[(slot & CHUNK_MASK) * LONGS + 1] = low;
        if (++size > table.length / 2) {
            grow();
        }
        link(slot);
    }

    private void grow() {
        int[] old = table;
        table = new int[old.length * 2];
        shift--;
        for (int entry : old) {
            if (entry != 0) {
                link(entry - 1);
            }
        }
    }

    private void link(int slot) {
        int i = home(slot);
        while (table[i] != 0) {
            i = (i + 1) & (table.length - 1);
        }
        table[i] = slot + 1;
    }

    /** Frees a slot, and closes the gap by moving back the entries that had to pass it. */
    void remove(int slot) {
        int mask = table.length - 1;
        int gap = home(slot);
        while (table[gap] != slot + 1) {
            gap = (gap + 1) & mask;
        }
        for (int i = (gap + 1) & mask; table[i] != 0; i = (i + 1) & mask) {
            if (((i - home(table[i] - 1)) & mask) >= ((i - gap) & mask)) {
                table[gap] = table[i];
                gap = i;
            }
        }
        table[gap] = 0;
        size--;
    }

    void write(int slot, ByteWriter out) {
        out.writeFixedLong(word(slot, 0)).writeFixedLong(word(slot, 1)).writeFixedLong(word(slot, 2));
    }

    /** Adds the slot that {@link #write} wrote. */
    void restore(int slot, ByteReader in) {
        long keyHigh = in.readFixedLong();
        long shared = in.readFixedLong();
        add(slot, keyHigh, shared);
        setFingerprint(slot, in.readFixedLong(), shared);
    }

    static void skip(ByteReader in) {
        in.skip(LONGS * Long.BYTES);
    }

    private int home(int slot) {
        return (int) (word(slot, 0) >>> shift);
    }

    private long word(int slot, int index) {
        return chunks[slot >>> CHUNK_BITS][(slot & CHUNK_MASK) * LONGS + index];
    }
}
