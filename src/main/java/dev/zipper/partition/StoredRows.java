package dev.zipper.partition;

import com.google.common.primitives.Longs;
import dev.zipper.column.Catalog;
import dev.zipper.column.Role;
import dev.zipper.history.Likeness;
import dev.zipper.history.Point;
import dev.zipper.history.Presence;
import dev.zipper.history.Rows;
import dev.zipper.history.Version;
import dev.zipper.row.DeletedFlag;
import dev.zipper.row.Row;
import dev.zipper.row.RowComparer;
import java.util.Arrays;

/** Compares and judges stored rows by their ids, under one catalog. It remembers the last few, since an edit asks again. */
final class StoredRows implements Rows {
    private static final int CACHED_ROWS = 4;

    private final RowBlocks blocks;
    private final RowComparer comparer;
    private final boolean hasDeletedColumn;
    private final long[] cachedIds = new long[CACHED_ROWS];
    private final Row[] cachedRows = new Row[CACHED_ROWS];
    private int nextEvicted;
    private long lastLeft = Point.NO_ROW;
    private long lastRight = Point.NO_ROW;
    private Likeness lastLikeness = Likeness.SAME;

    StoredRows(State state, Catalog catalog) {
        blocks = state.rows;
        comparer = new RowComparer(catalog);
        hasDeletedColumn = state.table.roles().deletedColumn() != null;
        Arrays.fill(cachedIds, Point.NO_ROW);
    }

    Row read(long id) {
        int cached = Longs.indexOf(cachedIds, id);
        if (cached < 0) {
            cached = nextEvicted;
            nextEvicted = (nextEvicted + 1) % CACHED_ROWS;
            cachedRows[cached] = blocks.read(id);
            cachedIds[cached] = id;
        }
        return cachedRows[cached];
    }

    Presence presence(long row) {
        if (row == Point.NO_ROW) {
            return Presence.ABSENT;
        }
        return hasDeletedColumn && DeletedFlag.of(read(row)) ? Presence.DELETED : Presence.ROW;
    }

    @Override
    public Likeness compare(long left, long right) {
        if (left == right) {
            return Likeness.SAME;
        }
        if (left != lastLeft || right != lastRight) {
            lastLikeness = !agree(left, right, Role.TRACKED)
                    ? Likeness.DIFFERENT
                    : agree(left, right, Role.OVERWRITE) ? Likeness.SAME : Likeness.OVERWRITTEN;
            lastLeft = left;
            lastRight = right;
        }
        return lastLikeness;
    }

    /** Whether two rows say the same of their key. What a deleted row holds does not matter. */
    boolean saySame(long left, long right) {
        Presence presence = presence(left);
        return presence == presence(right) && (presence != Presence.ROW || compare(left, right) == Likeness.SAME);
    }

    /** Whether two versions with one begin date are the same chain row. */
    boolean showSame(Version left, Version right) {
        return left.until() == right.until()
                && agree(left.firstRow(), right.firstRow(), Role.TRACKED)
                && agree(left.firstRow(), right.firstRow(), Role.IGNORED)
                && agree(left.lastRow(), right.lastRow(), Role.OVERWRITE);
    }

    private boolean agree(long left, long right, Role role) {
        return left == right || !comparer.hasColumns(role) || comparer.agree(read(left), read(right), role);
    }
}
