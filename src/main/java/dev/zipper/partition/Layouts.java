package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.column.Roles;
import dev.zipper.row.Layout;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.HashMap;
import java.util.Map;

/** The schemas of stored rows. They are kept with the rows, so that the history never depends on the registry. */
final class Layouts {
    private final Shelf shelf;
    private final Roles roles;
    private final Map<Long, Layout> known = new HashMap<>();

    Layouts(Store store, int epoch, Roles roles) {
        this.shelf = new Shelf(store, epoch, 'L');
        this.roles = roles;
    }

    /** Stores the layout's schema if it is new, and gives the id to find it by. */
    long keep(Layout layout) {
        if (known.putIfAbsent(layout.id(), layout) == null && shelf.get(layout.id()) == null) {
            shelf.put(layout.id(), Binary.writer().writeString(layout.text()).toArray());
        }
        return layout.id();
    }

    Layout get(long id) {
        return known.computeIfAbsent(
                id,
                unused ->
                        Layout.parse(Binary.reader("schema", shelf.require(id)).readString(), roles));
    }

    /** The layout of a schema that a forwarded pack spells out. */
    Layout of(long id, ByteReader text) {
        if (known.containsKey(id)) {
            text.skipBytes();
        } else {
            keep(Layout.parse(text.readString(), roles));
        }
        return get(id);
    }
}
