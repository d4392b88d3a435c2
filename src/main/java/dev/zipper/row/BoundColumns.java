package dev.zipper.row;

import dev.zipper.column.Catalog;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds a catalog's columns in the rows of any layout. */
final class BoundColumns {
    private final Catalog catalog;
    private final Map<Layout, int[]> fieldsByLayout = new HashMap<>();

    BoundColumns(Catalog catalog) {
        this.catalog = catalog;
    }

    /** For each column of the catalog, the row's field, or -1. */
    int[] fields(Row row) {
        int[] known = fieldsByLayout.get(row.layout());
        return known != null ? known : bind(row.layout());
    }

    private int[] bind(Layout layout) {
        int[] fields = new int[catalog.columns().size()];
        Arrays.fill(fields, -1);
        for (int field = 0; field < layout.fields.length; field++) {
            int column = catalog.indexOf(layout.fields[field].column);
            if (column >= 0) {
                fields[column] = field;
            }
        }
        fieldsByLayout.put(layout, fields);
        return fields;
    }
}
