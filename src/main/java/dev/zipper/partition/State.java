package dev.zipper.partition;

import dev.zipper.column.Role;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Meaning;
import dev.zipper.protocol.Table;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import org.jspecify.annotations.Nullable;

/** All that a partition keeps in one epoch, as read from its two stores. */
final class State {
    final Table table;
    final Progress progress;
    final Layouts layouts;
    final KeyPages keys;
    final RowBlocks rows;
    final OpenRuns runs;
    final Census census;

    /** For the application under way, the staged rows that timelines have taken: a format byte and varints. */
    final Shelf adopted;

    private final Shelf meaningShelf;
    private @Nullable Meaning meaning;
    private @Nullable String stopped;

    State(Table table, Progress progress, Store keyStore, Store rowStore) {
        this.table = table;
        this.progress = progress;
        layouts = new Layouts(keyStore, progress.epoch, table.roles());
        keys = new KeyPages(keyStore, progress.epoch);
        rows = new RowBlocks(rowStore, layouts, progress);
        runs = new OpenRuns(keyStore, progress);
        census = new Census(keyStore, progress.epoch);
        adopted = new Shelf(keyStore, progress.epoch, 'A');
        meaningShelf = new Shelf(keyStore, progress.epoch, 'S');
        byte[] stored = meaningShelf.get(0);
        if (stored != null) {
            meaning = Json.read(stored, Meaning.class);
            stopped = meaning.conflictWith(table);
        }
    }

    void learn(Meaning latest) {
        if (!latest.equals(meaning) && !latest.catalog().columns().isEmpty()) {
            meaningShelf.put(0, Json.write(latest));
            meaning = latest;
            stopped = latest.conflictWith(table);
        }
    }

    /** Whether the settings no longer fit the history. */
    boolean stopped() {
        return stopped != null;
    }

    boolean hasIgnoredColumns() {
        return meaning != null
                && meaning.catalog().columns().stream().anyMatch(column -> column.role() == Role.IGNORED);
    }

    /** Ends a step: after this, the stores hold everything. */
    void flush() {
        keys.flush();
        census.flush();
        progress.save();
    }
}
