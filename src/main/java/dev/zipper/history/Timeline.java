package dev.zipper.history;

import java.util.ArrayList;
import java.util.List;

/**
 * All that is known of one key: its points in date order, one a date at most. Before the first it is absent.
 *
 * <p>A full snapshot leaves a point only where it differs from the point before, so a full date without a point says
 * "as before". Whatever changes the past must therefore pin the next full date to the state that it had. A delta's
 * point is always kept, since a later edit of the past must not flow through it.
 */
public record Timeline(List<Point> points) {
    public static final Timeline EMPTY = new Timeline(List.of());

    private static final Point BEFORE_ALL = new Point(Long.MIN_VALUE, Presence.ABSENT, Point.NO_ROW, 0, false);

    /** The newest point. */
    public Point head() {
        return points.isEmpty() ? BEFORE_ALL : points.getLast();
    }

    /**
     * The timeline once the edit's date says this of the key. A delta edits only the keys that it lists; a retraction
     * ignores the presence and the row.
     */
    public Timeline with(Edit edit, Presence presence, long row, Rows rows) {
        Draft draft = new Draft(new ArrayList<>(points), rows);
        Point old = draft.at(edit.date());
        if (edit.kind() != Edit.Kind.RETRACT && old.date() == edit.date() && old.order() > edit.order()) {
            return this;
        }
        Point pinned = draft.at(edit.nextFull());
        draft.clear(edit.date());
        if (edit.kind() == Edit.Kind.DELTA) {
            draft.insert(new Point(edit.date(), presence, row, edit.order(), false));
        } else if (edit.kind() == Edit.Kind.FULL) {
            draft.insertIfChanged(edit.date(), presence, row);
        }
        draft.pin(edit.nextFull(), pinned);
        return new Timeline(draft.points());
    }

    /** The timeline once these points, oldest first, are all that it has up to the edit's date. */
    public Timeline withPast(Edit edit, List<Point> past, Rows rows) {
        Draft draft = new Draft(new ArrayList<>(points), rows);
        Point pinned = draft.at(edit.nextFull());
        for (Point old = draft.at(edit.date()); old != BEFORE_ALL; old = draft.at(edit.date())) {
            draft.clear(old.date());
        }
        past.forEach(draft::insert);
        draft.pin(edit.nextFull(), pinned);
        return new Timeline(draft.points());
    }

    /** The key's rows of the chain, oldest first. */
    public List<Version> versions(boolean keepMissing) {
        List<Version> versions = new ArrayList<>();
        Point first = null;
        long lastRow = Point.NO_ROW;
        for (Point point : points) {
            if (point.presence() == Presence.ABSENT && keepMissing) {
                continue;
            }
            if (first != null && !point.continues()) {
                versions.add(new Version(first.date(), point.date(), first.row(), lastRow));
                first = null;
            }
            if (first == null && point.presence() == Presence.ROW) {
                first = point;
            }
            lastRow = point.row();
        }
        if (first != null) {
            versions.add(new Version(first.date(), Version.OPEN, first.row(), lastRow));
        }
        return versions;
    }

    /** Points being edited. Each step leaves every {@link Point#continues()} true to its word. */
    private record Draft(List<Point> points, Rows rows) {
        /** How many points are on or before a date. */
        private int upTo(long date) {
            int count = points.size();
            while (count > 0 && points.get(count - 1).date() > date) {
                count--;
            }
            return count;
        }

        Point at(long date) {
            int count = upTo(date);
            return count == 0 ? BEFORE_ALL : points.get(count - 1);
        }

        void clear(long date) {
            if (at(date).date() == date) {
                int index = upTo(date) - 1;
                points.remove(index);
                relink(index);
            }
        }

        /** Makes a full date say what it said before the edit. A delta that was laid over it still does. */
        void pin(long date, Point said) {
            if (date != Edit.NONE && !(said.date() == date && said.order() > 0)) {
                clear(date);
                insertIfChanged(date, said.presence(), said.row());
            }
        }

        void insertIfChanged(long date, Presence presence, long row) {
            Point before = at(date);
            if (before.presence() != presence
                    || (presence == Presence.ROW && rows.compare(before.row(), row) != Likeness.SAME)) {
                insert(new Point(date, presence, row, 0, false));
            }
        }

        void insert(Point point) {
            int index = upTo(point.date());
            points.add(index, point);
            relink(index);
            relink(index + 1);
        }

        /** Compares the first row from an index on with the row before it. */
        private void relink(int from) {
            int index = nearestRow(from, 1);
            if (index >= 0) {
                Point point = points.get(index);
                int previous = nearestRow(index - 1, -1);
                boolean continues =
                        previous >= 0 && rows.compare(points.get(previous).row(), point.row()) != Likeness.DIFFERENT;
                points.set(index, new Point(point.date(), point.presence(), point.row(), point.order(), continues));
            }
        }

        private int nearestRow(int from, int step) {
            for (int i = from; i >= 0 && i < points.size(); i += step) {
                if (points.get(i).presence() == Presence.ROW) {
                    return i;
                }
            }
            return -1;
        }
    }
}
