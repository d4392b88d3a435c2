package dev.zipper.row;

import com.google.common.collect.Iterables;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of one layout become the table's own columns in a chain record. Neighbouring fields whose bytes are already
 * the chain's are copied in one go, which for most tables is the whole row but its key.
 */
record ChainPlan(List<Piece> pieces) {
    /** How a piece is written. */
    enum Way {
        /** A key column, in its one spelling. */
        KEY,
        /** Fields as they are, with the bytes of their unions. */
        COPY,
        /** One field's value as it is, in the chain's union. */
        REWRAP,
        /** One field decoded and written anew, or NULL for the field -1. */
        CONVERT
    }

    /** Fields from one to before another; {@code column} is the first one's position in the catalog. */
    record Piece(Way way, int column, int from, int to) {}

    /** An {@code overwrite} column is always a piece of its own, since it may come from another row. */
    static ChainPlan of(List<Column> columns, Layout layout, int[] fields) {
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            Column column = columns.get(i);
            if (!column.role().shown() || column.type().kind() == ColumnType.Kind.NULL) {
                continue;
            }
            Way way = way(column, fields[i] < 0 ? null : layout.fields[fields[i]]);
            Piece last = Iterables.getLast(pieces, null);
            if (way == Way.COPY && last != null && last.way() == Way.COPY && last.to() == fields[i]) {
                pieces.set(pieces.size() - 1, new Piece(way, last.column(), last.from(), fields[i] + 1));
            } else {
                pieces.add(new Piece(way, i, fields[i], fields[i] + 1));
            }
        }
        return new ChainPlan(pieces);
    }

    private static Way way(Column column, @Nullable Field field) {
        if (column.role() == Role.KEY) {
            return Way.KEY;
        }
        if (field == null || column.role() == Role.OVERWRITE || !ValueWriter.isVerbatim(field, column.type())) {
            return Way.CONVERT;
        }
        return field.nullByte == 0 ? Way.COPY : Way.REWRAP;
    }
}
