package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.history.Timeline;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The table of open versions: every key's {@link KeyState}, by slot. Keys are stored 32 to a page, so that a first load
 * and a restart handle few records. A timeline that has grown long moves to a record of its own, which keeps pages small.
 *
 * <p>A page is the format byte and then, for each slot in use: its place in the page (1 byte), its {@link KeyIndex} words
 * (24), the ordinal of its standing (1), its base (varint), and its timeline as a length and bytes. The length -1 says
 * that the timeline is in its own record, after a format byte.
 */
final class KeyPages {
    private static final int PAGE_BITS = 5;
    private static final int PAGE_SLOTS = 1 << PAGE_BITS;
    private static final int MAX_INLINE_BYTES = 128;
    private static final int APART = -1;
    private static final KeyState.Standing[] STANDINGS = KeyState.Standing.values();

    final KeyIndex index = new KeyIndex();

    /** The slots in use. */
    final RoaringBitmap used = new RoaringBitmap();

    /** Those whose head is a row, deleted or not. */
    final RoaringBitmap present = new RoaringBitmap();

    /** Those whose base is the head's row. */
    final RoaringBitmap current = new RoaringBitmap();

    /** Those whose base is waiting to follow the head, or that are waiting to be freed. */
    final RoaringBitmap untidy = new RoaringBitmap();

    private final Shelf pages;
    private final Shelf longTimelines;
    private final ByteWriter scratch = new ByteWriter();
    private final ByteWriter timelineBytes = new ByteWriter();

    /** The one page in memory: for each slot, its bytes from the standing on, or null if it is free. */
    private final byte[] @Nullable [] entries = new byte[PAGE_SLOTS][];

    private int pageNumber = -1;
    private boolean dirty;
    private int lowestFree;

    KeyPages(Store store, int epoch) {
        pages = new Shelf(store, epoch, 'K');
        longTimelines = new Shelf(store, epoch, 'T');
        pages.forEach((number, page) -> {
            for (ByteReader in = Binary.reader("key page", page); in.hasMore(); ) {
                int slot = ((int) number << PAGE_BITS) + in.readByte();
                index.restore(slot, in);
                note(slot, STANDINGS[in.readByte()]);
                skipBaseAndTimeline(in);
            }
        });
    }

    /** Gives a new key a slot, with its first row as the base. */
    int add(long keyHigh, long keyLow, long row) {
        int slot = used.contains(lowestFree) ? (int) used.nextAbsentValue(lowestFree) : lowestFree;
        lowestFree = slot + 1;
        index.add(slot, keyHigh, keyLow);
        put(slot, new KeyState(row, Timeline.EMPTY));
        return slot;
    }

    KeyState get(int slot) {
        ByteReader in = new ByteReader(requireNonNull(entries[open(slot)]));
        in.readByte();
        long base = in.readLong();
        boolean apart = in.readInt() == APART;
        return new KeyState(
                base, TimelineFormat.read(apart ? Binary.reader("timeline", longTimelines.require(slot)) : in));
    }

    /** Stores a key's state, and with it the fingerprint that the index has by the next {@link #flush()}. */
    void put(int slot, KeyState state) {
        int place = open(slot);
        KeyState.Standing standing = state.standing();
        TimelineFormat.write(state.timeline(), timelineBytes.clear());
        scratch.clear().writeByte(standing.ordinal()).writeLong(state.base());
        if (timelineBytes.size() > MAX_INLINE_BYTES) {
            longTimelines.put(slot, Binary.writer().append(timelineBytes).toArray());
            scratch.writeLong(APART);
        } else {
            deleteLongTimeline(slot, entries[place]);
            scratch.writeLong(timelineBytes.size()).append(timelineBytes);
        }
        entries[place] = scratch.toArray();
        dirty = true;
        note(slot, standing);
    }

    void remove(int slot) {
        int place = open(slot);
        deleteLongTimeline(slot, entries[place]);
        entries[place] = null;
        dirty = true;
        index.remove(slot);
        Stream.of(used, present, current, untidy).forEach(slots -> slots.remove(slot));
        lowestFree = Math.min(lowestFree, slot);
    }

    /** Writes what has changed. It must be called before the stores can commit. */
    void flush() {
        if (!dirty) {
            return;
        }
        dirty = false;
        scratch.clear().writeByte(Binary.FORMAT);
        for (int place = 0; place < PAGE_SLOTS; place++) {
            byte[] entry = entries[place];
            if (entry != null) {
                index.write((pageNumber << PAGE_BITS) + place, scratch.writeByte(place));
                scratch.append(entry, 0, entry.length);
            }
        }
        if (scratch.size() == 1) {
            pages.delete(pageNumber);
        } else {
            pages.put(pageNumber, scratch.toArray());
        }
    }

    /** Makes the slot's page the one in memory, and gives the slot's place in it. */
    private int open(int slot) {
        if (slot >>> PAGE_BITS != pageNumber) {
            flush();
            pageNumber = slot >>> PAGE_BITS;
            Arrays.fill(entries, null);
            long first = (long) pageNumber << PAGE_BITS;
            if (used.intersects(first, first + PAGE_SLOTS)) {
                read(pages.require(pageNumber));
            }
        }
        return slot & (PAGE_SLOTS - 1);
    }

    private void read(byte[] page) {
        for (ByteReader in = Binary.reader("key page", page); in.hasMore(); ) {
            int place = in.readByte();
            KeyIndex.skip(in);
            int start = in.skip(1);
            skipBaseAndTimeline(in);
            entries[place] = Arrays.copyOfRange(page, start, in.position());
        }
    }

    /** Says whether the timeline is in its own record. */
    private static boolean skipBaseAndTimeline(ByteReader in) {
        in.skipVarint();
        int length = in.readInt();
        in.skip(Math.max(length, 0));
        return length == APART;
    }

    private void deleteLongTimeline(int slot, byte @Nullable [] entry) {
        if (entry != null && skipBaseAndTimeline(new ByteReader(entry).wrap(entry, 1, entry.length))) {
            longTimelines.delete(slot);
        }
    }

    private void note(int slot, KeyState.Standing standing) {
        used.add(slot);
        set(present, slot, standing == KeyState.Standing.CURRENT || standing == KeyState.Standing.BEHIND);
        set(current, slot, standing == KeyState.Standing.CURRENT);
        set(untidy, slot, standing == KeyState.Standing.BEHIND || standing == KeyState.Standing.LOOSE);
    }

    private static void set(RoaringBitmap slots, int slot, boolean member) {
        if (member) {
            slots.add(slot);
        } else {
            slots.remove(slot);
        }
    }
}
