package dev.zipper.source;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.zipper.column.Roles;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDate;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file whose header has been matched with a table. It holds no file open. */
public final class CsvFile {
    private final Path path;
    private final TableSettings table;
    private final BasicFileAttributes attributes;
    private final Header header;
    private final FileSchema schema;
    private final @Nullable LocalDate date;

    private CsvFile(Path path, TableSettings table, @Nullable LocalDate given) throws IOException {
        this.path = path;
        this.table = table;
        this.attributes = Files.readAttributes(path, BasicFileAttributes.class);
        this.header = HeaderSearch.find(path, table);
        String dateColumn = table.table().roles().dateColumn();
        boolean partitioned = dateColumn != null && PathDate.hasPartition(path, dateColumn);
        try {
            this.schema = FileSchema.of(header, table, partitioned);
        } catch (Problem problem) {
            throw Problem.badInput("%s, line %d: %s".formatted(path, header.line(), problem.getMessage()));
        }
        boolean datedByRow = schema.cell(dateColumn) != FileSchema.ABSENT && header.hasRows();
        this.date = given != null || datedByRow ? given : PathDate.of(path, dateColumn);
        if (date == null && !datedByRow) {
            throw Problem.badInput(
                    "%s has no date, in a row's 'date-column' or in its path (as in account-2016-11-02.csv). Give one with --date."
                            .formatted(path));
        }
    }

    /**
     * Reads the header, and no more than the first rows.
     *
     * @param date of every row; null to take it from the date column, else from the path
     * @throws Problem if the file cannot be a snapshot of the table
     */
    public static CsvFile open(Path path, TableSettings table, @Nullable LocalDate date) {
        try {
            return new CsvFile(path, table, date);
        } catch (IOException e) {
            throw SourceFiles.unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw SourceFiles.unreadable(path, Objects.requireNonNull(e.getCause()));
        }
    }

    public Path path() {
        return path;
    }

    /** In bytes, as on disk. */
    public long size() {
        return attributes.size();
    }

    /** The schema that its rows are written with. */
    public Schema schema() {
        return schema.schema();
    }

    /** The date of all its rows, or null if each has its own. */
    public @Nullable LocalDate date() {
        return date;
    }

    /**
     * Streams the rows, each with the bytes of the file that have been read so far.
     *
     * @param prefix begins each row's value
     * @throws Problem unless the whole file was read
     */
    public void read(byte[] prefix, ObjLongConsumer<DatedRow> rows) {
        try (TextFile text = new TextFile(path, table.encoding())) {
            read(text, prefix, rows);
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (now.size() != attributes.size() || !now.lastModifiedTime().equals(attributes.lastModifiedTime())) {
                throw Problem.badInput(
                        "%s changed while it was loaded. Load it again once it is complete.".formatted(path));
            }
        } catch (IOException e) {
            throw SourceFiles.unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw SourceFiles.unreadable(path, Objects.requireNonNull(e.getCause()));
        }
    }

    private void read(TextFile text, byte[] prefix, ObjLongConsumer<DatedRow> rows) {
        Roles roles = table.table().roles();
        RecordChecks checks = new RecordChecks(path, header, text.encodingAdvice());
        RowEncoder encoder = new RowEncoder(schema, roles, checks, prefix, date);
        Cells cells = new Cells(header.separator());
        try {
            CsvReader<Cells> parser = cells.parser(text.reader());
            parser.skipLines(header.line() - 1);
            for (Cells record : parser) {
                if (record.line() > header.line()) {
                    rows.accept(encoder.encode(record), text.bytesRead());
                }
            }
        } catch (CsvParseException e) {
            throw checks.at(
                    cells,
                    "Field %d opens a quote that is not closed at the field's end, or is over %d characters long. Double any quote within a quoted value; if the file is cut off, export it again."
                            .formatted(cells.count() + 1, Cells.MAX_CHARS));
        }
    }
}
