package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/** An open source whose columns have types. It gives each row as Avro, in those types. */
interface TypedRows extends Closeable {
    /** A column as the source names it. */
    record Named(String name, Schema.Field field) {
        Named(String name, Schema type) {
            this(name, Types.field(name, type));
        }
    }

    List<Named> columns();

    boolean isEmpty();

    /** Writes the next row, and says whether there was one. It throws {@link BadColumn} for a value that its type lacks. */
    boolean next(ByteWriter out) throws IOException;

    /** As on disk, or an estimate of that. */
    long bytesRead();

    /** A {@link BadCell}, and where it is. */
    final class BadColumn extends RuntimeException {
        final int cell;

        BadColumn(int cell, BadCell bad) {
            super(bad.getMessage(), null, false, false);
            this.cell = cell;
        }
    }
}
