package dev.zipper.partition;

import dev.zipper.history.Point;
import dev.zipper.history.Presence;
import dev.zipper.history.Timeline;
import java.util.List;

/**
 * What is stored for a key.
 *
 * @param base the row whose fingerprint the index has, or {@link Point#NO_ROW}. A run that meets an equal row only marks
 *     the slot, so the base cannot change while such a run is open. It follows the timeline's head as soon as it may.
 */
record KeyState(long base, Timeline timeline) {
    /** How the base stands to the timeline. The stored form is the ordinal. */
    enum Standing {
        /** The base is the head's row. */
        CURRENT,
        /** The head is a row, and the base is another or none. */
        BEHIND,
        /** The key is absent, and has no base. */
        CLOSED,
        /** The key is absent and has a base, or it has no points: something is left to let go of. */
        LOOSE
    }

    Standing standing() {
        if (timeline.head().presence() != Presence.ABSENT) {
            return base == timeline.head().row() ? Standing.CURRENT : Standing.BEHIND;
        }
        return base == Point.NO_ROW && !timeline.points().isEmpty() ? Standing.CLOSED : Standing.LOOSE;
    }

    boolean refersTo(long row) {
        List<Point> points = timeline.points();
        for (int i = points.size() - 1; i >= 0; i--) {
            if (points.get(i).row() == row) {
                return true;
            }
        }
        return base == row;
    }
}
