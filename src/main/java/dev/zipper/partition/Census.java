package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.history.Version;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many keys the chain shows on any date, kept as the net change on each date. Its record is the format byte and then
 * pairs of varints: a date and its change.
 */
final class Census {
    private final Shelf shelf;
    private final NavigableMap<Long, long[]> changes = new TreeMap<>();
    private boolean dirty;

    Census(Store store, int epoch) {
        shelf = new Shelf(store, epoch, 'N');
        byte[] record = shelf.get(0);
        if (record != null) {
            for (ByteReader in = Binary.reader("census", record); in.hasMore(); ) {
                changes.put(in.readLong(), new long[] {in.readLong()});
            }
        }
    }

    long shownOn(long date) {
        return changes.headMap(date, true).values().stream()
                .mapToLong(change -> change[0])
                .sum();
    }

    /** Counts a version in, with 1, or out, with -1. */
    void count(Version version, int sign) {
        changes.computeIfAbsent(version.begin(), date -> new long[1])[0] += sign;
        if (version.until() != Version.OPEN) {
            changes.computeIfAbsent(version.until(), date -> new long[1])[0] -= sign;
        }
        dirty = true;
    }

    void flush() {
        if (dirty) {
            changes.values().removeIf(change -> change[0] == 0);
            ByteWriter out = Binary.writer();
            changes.forEach((date, change) -> out.writeLong(date).writeLong(change[0]));
            shelf.put(0, out.toArray());
            dirty = false;
        }
    }
}
