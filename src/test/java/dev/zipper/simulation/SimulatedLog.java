package dev.zipper.simulation;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partition of a topic, as a {@code read_committed} consumer sees it. */
final class SimulatedLog<T> {
    /** Where a transaction stands. */
    static final class Transaction {
        boolean open = true;
        boolean aborted;
    }

    /** A record, or with no value a transaction marker. */
    private record Slot<T>(@Nullable T value, @Nullable Transaction transaction) {}

    /** Takes records. */
    interface Reader<T> {
        void take(long offset, T value);
    }

    private final List<Slot<T>> slots = new ArrayList<>();
    private long start;

    long append(@Nullable T value, @Nullable Transaction transaction) {
        slots.add(new Slot<>(value, transaction));
        return slots.size() - 1L;
    }

    long start() {
        return start;
    }

    long end() {
        return slots.size();
    }

    void deleteBefore(long offset) {
        start = offset;
    }

    /** Whether a reader at this position can move. It cannot pass a transaction that is open. */
    boolean readable(long position) {
        long next = Math.max(position, start);
        if (next >= end()) {
            return false;
        }
        Transaction transaction = slots.get((int) next).transaction();
        return transaction == null || !transaction.open;
    }

    /** Reads so many offsets at most, and gives the new position. */
    long read(long position, int most, Reader<T> reader) {
        long next = Math.max(position, start);
        for (int i = 0; i < most && readable(next); i++, next++) {
            Slot<T> slot = slots.get((int) next);
            if (slot.value() != null && (slot.transaction() == null || !slot.transaction().aborted)) {
                reader.take(next, slot.value());
            }
        }
        return next;
    }

    List<T> all() {
        List<T> all = new ArrayList<>();
        read(0, Integer.MAX_VALUE, (offset, value) -> all.add(value));
        return all;
    }
}
