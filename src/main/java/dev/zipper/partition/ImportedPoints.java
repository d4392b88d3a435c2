package dev.zipper.partition;

import dev.zipper.history.Point;
import dev.zipper.history.Presence;
import dev.zipper.row.ImportedDays;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the rows that an import has for one key into the points of its past. */
final class ImportedPoints {
    private record Span(ImportedDays days, long row) {}

    private ImportedPoints() {}

    /**
     * Null unless the rows follow each other up to the import's date. Where a version ends with no successor, the key is
     * absent; but under {@code missing: keep} it is deleted, since an absence would close nothing.
     */
    static @Nullable List<Point> of(long[] candidates, StoredRows rows, long through, boolean keepMissing) {
        List<Span> spans = new ArrayList<>();
        for (long row : candidates) {
            ImportedDays days = ImportedDays.of(rows.read(row));
            if (days == null || days.begin() > through) {
                return null;
            }
            spans.add(new Span(days, row));
        }
        spans.sort(Comparator.comparingLong(span -> span.days().begin()));
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            long until = Math.min(span.days().until(), through + 1);
            long next = i + 1 < spans.size() ? spans.get(i + 1).days().begin() : through + 1;
            if (until > next) {
                return null;
            }
            points.add(new Point(span.days().begin(), rows.presence(span.row()), span.row(), 0, false));
            if (until < next) {
                points.add(new Point(until, keepMissing ? Presence.DELETED : Presence.ABSENT, Point.NO_ROW, 0, false));
            }
        }
        return points;
    }
}
