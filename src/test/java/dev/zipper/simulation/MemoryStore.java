package dev.zipper.simulation;

import dev.zipper.store.Store;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A store whose writes since the last commit can be undone. */
public final class MemoryStore implements Store {
    private final NavigableMap<byte[], byte[]> records = new TreeMap<>(Arrays::compareUnsigned);
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private long accesses;

    @Override
    public byte @Nullable [] get(byte[] key) {
        accesses++;
        return records.get(key);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        remember(key, records.put(key, value));
    }

    @Override
    public void delete(byte[] key) {
        remember(key, records.remove(key));
    }

    private void remember(byte[] key, byte @Nullable [] old) {
        accesses++;
        undo.push(() -> records.compute(key, (same, present) -> old));
    }

    @Override
    public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
        for (Map.Entry<byte[], byte[]> record :
                records.subMap(from, true, to, true).entrySet()) {
            if (!visitor.test(record.getKey(), record.getValue())) {
                return;
            }
        }
    }

    public void commit() {
        undo.clear();
    }

    public void rollBack() {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }

    /** How many records were read, written or deleted so far. */
    public long accesses() {
        return accesses;
    }

    public NavigableMap<byte[], byte[]> records() {
        return records;
    }
}
