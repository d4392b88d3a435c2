package dev.zipper.partition;

import com.dynatrace.hash4j.hashing.HashValue128;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.history.Point;
import dev.zipper.history.Timeline;
import dev.zipper.row.Row;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Stores keys' new timelines during one slice. Each base follows its head where it may, and loose rows are released. */
final class KeyUpdates {
    private final State state;
    private final LongFunction<Row> rows;
    private final LongStream.Builder released = LongStream.builder();
    private final ByteWriter scratch = new ByteWriter();

    KeyUpdates(State state, LongFunction<Row> rows) {
        this.state = state;
        this.rows = rows;
    }

    /** Gives what the key has now. A key that has no points, and that no open run has, is forgotten. */
    KeyState update(int slot, KeyState before, Timeline timeline) {
        long base = before.base();
        long head = timeline.head().row();
        boolean unused = timeline.points().isEmpty();
        boolean free = unused && !state.runs.have(slot);
        if (free || (!unused && base != head && !state.runs.pin(slot))) {
            base = head;
            fingerprintAs(slot, head);
        }
        KeyState after = new KeyState(base, timeline);
        if (free) {
            state.keys.remove(slot);
        } else if (!after.equals(before)) {
            state.keys.put(slot, after);
        }
        release(before.base(), after);
        List<Point> old = before.timeline().points();
        for (int i = 0; i < old.size(); i++) {
            if (i >= timeline.points().size()
                    || timeline.points().get(i).row() != old.get(i).row()) {
                release(old.get(i).row(), after);
            }
        }
        return after;
    }

    /** Makes the index expect the bytes of a row that means what the base does. */
    void expect(int slot, KeyState key, long row) {
        state.keys.put(slot, key);
        fingerprintAs(slot, row);
    }

    private void fingerprintAs(int slot, long row) {
        HashValue128 fingerprint =
                row == Point.NO_ROW ? new HashValue128(0, 0) : rows.apply(row).fingerprint(scratch);
        state.keys.index.setFingerprint(
                slot, fingerprint.getMostSignificantBits(), fingerprint.getLeastSignificantBits());
    }

    private void release(long row, KeyState after) {
        if (row != Point.NO_ROW && !after.refersTo(row)) {
            released.add(row);
        }
    }

    void finish() {
        state.rows.release(released.build());
    }
}
