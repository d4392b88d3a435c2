package dev.zipper.source;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Reads the records below a header, and holds each against it. */
final class CsvCursor implements Content.Cursor {
    private final Path path;
    private final Header header;
    private final TextFile file;
    private final Cells cells;
    private final Iterator<Cells> records;
    private final int[] unnamed;
    private final int lastNamed;

    CsvCursor(Path path, Header header, TextFile file) {
        List<String> names = header.names();
        this.path = path;
        this.header = header;
        this.file = file;
        unnamed = IntStream.range(0, names.size())
                .filter(cell -> names.get(cell).isEmpty())
                .toArray();
        lastNamed = names.lastIndexOf(header.named().getLast());
        cells = new Cells(header.separator());
        CsvReader<Cells> parser = cells.parser(file.reader());
        parser.skipLines(header.line() - 1);
        records = parser.iterator();
    }

    @Override
    public boolean next() {
        try {
            while (records.hasNext()) {
                if (records.next().line() > header.line()) {
                    check();
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            throw refusal(
                    "Field %d opens a quote that is not closed at the field's end, or is over %d characters long. Double any quote within a quoted value; if the file is cut off, export it again."
                            .formatted(cells.count() + 1, Cells.MAX_CHARS));
        }
    }

    @Override
    public Content.Step step(int cell, Schema type, FieldWriter writer) {
        return out -> writer.write(cells.chars(), cells.start(cell), cells.end(cell), out);
    }

    @Override
    public String text(int cell) {
        return cells.text(cell);
    }

    @Override
    public long bytesRead() {
        return file.bytesRead();
    }

    /** The wrong encoding can hide a separator or a quote, so it is named first. */
    @Override
    public Problem refusal(int cell, String message) {
        boolean whole = cell == FileSchema.ABSENT;
        boolean undecodable =
                (whole ? cells.stripped() : List.of(text(cell))).stream().anyMatch(TextFile::isUndecodable);
        return Problem.badInput("%s, line %d%s: %s"
                .formatted(
                        path,
                        cells.line(),
                        whole ? "" : ", column '" + header.names().get(cell) + "'",
                        undecodable ? file.encodingAdvice() : message));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void check() {
        if (cells.tooLarge()) {
            throw refusal(RowEncoder.TOO_LARGE);
        }
        int width = header.names().size();
        if (cells.count() != width) {
            String advice = cells.count() < width
                    ? "If the file is cut off, export it again; if this line is no row, remove it."
                    : "Put double quotes around any value that holds the separator.";
            throw refusal("Expected %d fields, as the header on line %d has, and found %d. %s"
                    .formatted(width, header.line(), cells.count(), advice));
        }
        for (int cell : unnamed) {
            if (cells.end(cell) > cells.start(cell) && !cells.text(cell).isBlank()) {
                throw refusal("Column %d holds '%s', and the header on line %d gives it no name. Name it, or remove it."
                        .formatted(cell + 1, BadCell.shown(cells.text(cell)), header.line()));
            }
        }
        if (width > 1 && repeatsHeader()) {
            throw refusal("This repeats the header, as when files are joined. Remove it, or load the files apart.");
        }
    }

    private boolean repeatsHeader() {
        String last = header.names().get(lastNamed);
        return cells.end(lastNamed) - cells.start(lastNamed) == last.length()
                && cells.chars()[cells.start(lastNamed)] == last.charAt(0)
                && cells.stripped().stream()
                        .map(name -> name.replace("\uFEFF", ""))
                        .toList()
                        .equals(header.names());
    }

    private Problem refusal(String message) {
        return refusal(FileSchema.ABSENT, message);
    }
}
