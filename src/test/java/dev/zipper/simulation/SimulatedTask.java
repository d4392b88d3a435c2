package dev.zipper.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A stream task under exactly-once: its stores, its output and its two input positions commit together or not at all. */
abstract class SimulatedTask {
    final List<MemoryStore> stores = List.of(new MemoryStore(), new MemoryStore());
    final long[] positions = new long[2];
    final long[] committed = new long[2];
    SimulatedLog.Transaction transaction = new SimulatedLog.Transaction();
    boolean dirty;

    /** Builds what is in memory from the stores. */
    abstract void recover();

    abstract boolean hasWork();

    /** Does one small thing, if it has one to do. */
    abstract void step(Random random);

    void commit() {
        stores.forEach(MemoryStore::commit);
        System.arraycopy(positions, 0, committed, 0, positions.length);
        endTransaction();
    }

    void crash() {
        stores.forEach(MemoryStore::rollBack);
        System.arraycopy(committed, 0, positions, 0, positions.length);
        transaction.aborted = true;
        endTransaction();
        recover();
    }

    /** As after a week away, when the broker has dropped the group's offsets. */
    void forgetOffsets() {
        Arrays.fill(committed, 0);
        crash();
    }

    private void endTransaction() {
        transaction.open = false;
        transaction = new SimulatedLog.Transaction();
        dirty = false;
    }
}
