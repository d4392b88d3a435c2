package dev.zipper.source;

import dev.zipper.bytes.Malformed;
import dev.zipper.config.TableSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A file or a query whose columns have been matched with a table. */
public final class Source {
    private final SourcePlan plan;
    private final @Nullable SourceFile file;

    Source(SourcePlan plan, @Nullable SourceFile file) {
        this.plan = plan;
        this.file = file;
    }

    /**
     * Opens files, or folders of them, and reads no more of each than its columns and first rows. None is held open.
     *
     * @param date of every row; null to take it from the date column, else from the path
     * @throws Problem if a file cannot be a snapshot of the table
     */
    public static List<Source> files(List<Path> paths, TableSettings table, @Nullable LocalDate date) {
        return SourceFiles.find(paths).stream()
                .map(file -> open(file, table, date))
                .toList();
    }

    private static Source open(SourceFile file, TableSettings table, @Nullable LocalDate date) {
        try {
            Content content = FileFormat.of(file.path()).content(file.path(), table);
            return new Source(SourcePlan.of(file.path().toString(), content, file, table, date), file);
        } catch (IOException | UncheckedIOException e) {
            throw SourceFiles.unreadable(file.path().toString(), e);
        }
    }

    public String name() {
        return plan.name();
    }

    /** In bytes, as on disk; 0 for a query. */
    public long size() {
        return file == null ? 0 : file.size();
    }

    /** The schema that its rows are written with. */
    public Schema schema() {
        return plan.schema().schema();
    }

    /** The date of all its rows, or null if each has its own. */
    public @Nullable LocalDate date() {
        return plan.date();
    }

    /**
     * Streams the rows, each with the bytes that have been read so far. A query can be read once.
     *
     * @param prefix begins each row's value
     * @throws Problem unless the whole source was read
     */
    public void read(byte[] prefix, ObjLongConsumer<DatedRow> rows) {
        try (Content.Cursor cursor = plan.content().open()) {
            RowEncoder encoder = new RowEncoder(plan, cursor, prefix);
            while (cursor.next()) {
                rows.accept(encode(encoder, cursor), cursor.bytesRead());
            }
            if (file != null) {
                file.requireUnchanged();
            }
        } catch (IOException | UncheckedIOException e) {
            throw SourceFiles.unreadable(name(), e);
        }
    }

    SourcePlan plan() {
        return plan;
    }

    private static DatedRow encode(RowEncoder encoder, Content.Cursor cursor) {
        try {
            return encoder.encode();
        } catch (Malformed e) {
            throw cursor.refusal(
                    FileSchema.ABSENT, "It cannot be stored: %s. Correct it at its source.".formatted(e.getMessage()));
        }
    }
}
