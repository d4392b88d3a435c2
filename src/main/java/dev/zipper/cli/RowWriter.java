package dev.zipper.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows of text cells as they come, in bounded memory. A cell that is null is SQL's NULL. */
interface RowWriter {
    /** How a column's cells are to be read. */
    enum Kind {
        TEXT,
        NUMBER,
        BOOLEAN
    }

    record Heading(String name, Kind kind) {}

    void row(List<@Nullable String> cells);

    /** Completes the output. It is not called after a failure, so that a part never looks like the whole. */
    void finish();
}
