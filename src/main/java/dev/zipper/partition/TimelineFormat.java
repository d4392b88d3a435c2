package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.history.Point;
import dev.zipper.history.Presence;
import dev.zipper.history.Timeline;
import java.util.ArrayList;
import java.util.List;

/**
 * A timeline's bytes. Each point is a byte (the ordinal of its presence, plus 4 if it continues), then as varints the
 * days since the point before or since 1970, its row and its order.
 */
final class TimelineFormat {
    private static final Presence[] PRESENCES = Presence.values();
    private static final int CONTINUES = 4;

    private TimelineFormat() {}

    static void write(Timeline timeline, ByteWriter out) {
        long date = 0;
        for (Point point : timeline.points()) {
            out.writeByte(point.presence().ordinal() + (point.continues() ? CONTINUES : 0));
            out.writeLong(point.date() - date).writeLong(point.row()).writeLong(point.order());
            date = point.date();
        }
    }

    /** Reads points to the reader's end. */
    static Timeline read(ByteReader in) {
        List<Point> points = new ArrayList<>(2);
        long date = 0;
        while (in.hasMore()) {
            int flags = in.readByte();
            date += in.readLong();
            points.add(new Point(date, PRESENCES[flags % CONTINUES], in.readLong(), in.readLong(), flags >= CONTINUES));
        }
        return new Timeline(points);
    }
}
