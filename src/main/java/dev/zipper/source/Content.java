package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.problem.Problem;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;

/** The columns and rows of a file or a query, in one format. */
interface Content {
    /** Writes a field of the row that the cursor is at. */
    interface Step {
        /** Throws {@link BadCell} unless the field's type holds the value exactly. */
        void write(ByteWriter out);
    }

    /** Goes through the rows once. */
    interface Cursor extends Closeable {
        /** Moves to the next row, and says whether there is one. */
        boolean next() throws IOException;

        /** How a column's values become those of a type. */
        Step step(int cell, Schema type, FieldWriter writer);

        /** Empty for NULL. */
        String text(int cell);

        /** As on disk. */
        long bytesRead();

        /** A problem that names the row, and the column unless that is {@link FileSchema#ABSENT}. */
        Problem refusal(int cell, String message);
    }

    SourceColumns columns();

    boolean hasRows();

    /** Whether it looks like a file in which {@code 1.000} could mean a thousand. */
    boolean pointMayGroup();

    Cursor open() throws IOException;
}
