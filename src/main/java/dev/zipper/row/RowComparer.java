package dev.zipper.row;

import static java.util.Objects.requireNonNull;

import dev.zipper.column.Catalog;
import dev.zipper.column.Column;
import dev.zipper.column.Role;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares rows by meaning, across schemas. This is the one place that decides whether a row has changed. */
public final class RowComparer {
    private final BoundColumns bound;
    private final Map<Role, int[]> columnsByRole = new EnumMap<>(Role.class);

    public RowComparer(Catalog catalog) {
        bound = new BoundColumns(catalog);
        List<Column> columns = catalog.columns();
        for (Role role : Role.values()) {
            columnsByRole.put(
                    role,
                    IntStream.range(0, columns.size())
                            .filter(i -> columns.get(i).role() == role)
                            .toArray());
        }
    }

    public boolean hasColumns(Role role) {
        return requireNonNull(columnsByRole.get(role)).length > 0;
    }

    /** Whether two rows agree in every column of a role. A column that a row lacks is NULL. */
    public boolean agree(Row left, Row right, Role role) {
        int[] leftFields = bound.fields(left);
        int[] rightFields = bound.fields(right);
        for (int column : requireNonNull(columnsByRole.get(role))) {
            int a = leftFields[column];
            int b = rightFields[column];
            if (!sameBytes(left, a, right, b) && !Values.same(left.value(a), right.value(b))) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameBytes(Row left, int a, Row right, int b) {
        if (a < 0 || b < 0) {
            return false;
        }
        Field leftField = left.layout().fields[a];
        Field rightField = right.layout().fields[b];
        return leftField.nullByte == rightField.nullByte
                && leftField.encoding.equals(rightField.encoding)
                && Arrays.equals(
                        left.array(),
                        left.offset(a),
                        left.offset(a + 1),
                        right.array(),
                        right.offset(b),
                        right.offset(b + 1));
    }

    /** The order of two rows by {@code latest-by}; without that setting all rows tie. */
    public static int byLatest(Row left, Row right) {
        return Values.compare(left.value(left.layout().latestByField), right.value(right.layout().latestByField));
    }
}
