package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteReader;
import dev.zipper.column.Roles;
import dev.zipper.row.Layout;
import dev.zipper.row.Translation;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The schemas of stored rows. They are kept with the rows, so that the history never depends on the registry. */
final class Layouts {
    /** Each costs a changed row one more hash. A row whose own is left out is only slower. */
    private static final int MAX_TRANSLATIONS = 16;

    private final Shelf shelf;
    private final Roles roles;
    private final Map<Long, Layout> known = new HashMap<>();
    private final Map<Long, List<Translation>> translations = new HashMap<>();

    Layouts(Store store, int epoch, Roles roles) {
        this.shelf = new Shelf(store, epoch, 'L');
        this.roles = roles;
        shelf.forEach((id, record) ->
                known.put(id, Layout.parse(Binary.reader("schema", record).readString(), roles)));
    }

    /** Stores the layout's schema if it is new, and gives the id to find it by. */
    long keep(Layout layout) {
        if (known.putIfAbsent(layout.id(), layout) == null) {
            translations.clear();
            shelf.put(layout.id(), Binary.writer().writeString(layout.text()).toArray());
        }
        return layout.id();
    }

    Layout get(long id) {
        return requireNonNull(known.get(id), "a schema that rows refer to");
    }

    /** The ways to fingerprint a layout's rows as rows of the others were. The caller keeps the luckiest first. */
    List<Translation> translationsOf(Layout layout) {
        return translations.computeIfAbsent(layout.id(), _ -> {
            Set<Long> signatures = new HashSet<>(Set.of(layout.signature()));
            return known.values().stream()
                    .filter(other -> signatures.add(other.signature()))
                    .map(other -> Translation.between(layout, other))
                    .filter(Objects::nonNull)
                    .limit(MAX_TRANSLATIONS)
                    .collect(Collectors.toCollection(ArrayList::new));
        });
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
