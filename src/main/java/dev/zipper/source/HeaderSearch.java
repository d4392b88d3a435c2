package dev.zipper.source;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Finds a file's separator and header by what is known of them: the header names the key's columns. It is the first
 * line that does, provided that every line above it has fewer filled cells, as a title has. Without that proviso, a
 * value that happens to equal the key's name would make its row the header.
 */
final class HeaderSearch {
    private static final List<String> SEPARATORS = List.of(",", "\t", ";", "|");
    private static final int RECORDS = 30;
    private static final Comparator<Header> BEST_FIRST = Comparator.comparingInt(Header::line)
            .thenComparing(header -> -header.named().size());

    private final Path path;
    private final TableSettings table;

    private HeaderSearch(Path path, TableSettings table) {
        this.path = path;
        this.table = table;
    }

    /** If no line names the key, this gives the one that looks most like a header, for the caller to refuse. */
    static Header find(Path path, TableSettings table) throws IOException {
        return new HeaderSearch(path, table).find();
    }

    private Header find() throws IOException {
        List<Header> widening = new ArrayList<>();
        for (String separator : SEPARATORS) {
            int widest = 0;
            for (Header record : firstRecords(separator)) {
                if (record.named().size() > widest) {
                    widest = record.named().size();
                    widening.add(record);
                }
            }
        }
        List<String> key = table.table().roles().key();
        FieldNames fields = new FieldNames(table.schema());
        Header header = widening.stream()
                .filter(record -> key.stream().allMatch(column -> record.has(column, fields)))
                .min(BEST_FIRST)
                .or(() -> widening.stream()
                        .max(Comparator.comparingInt(record -> record.named().size())))
                .orElseThrow(() -> Problem.badInput(
                        "%s is empty, or its first line has broken quotes. Expected at least a header that names the columns. Export it again."
                                .formatted(path)));
        if (header.names().stream().anyMatch(name -> TextFile.isUndecodable(name) || name.contains("\0"))) {
            try (TextFile text = new TextFile(path, table.encoding())) {
                throw Problem.badInput("%s, line %d: %s".formatted(path, header.line(), text.encodingAdvice()));
            }
        }
        return withSpaceAfterSeparator(header);
    }

    /** A space belongs to the separator only if one follows every separator, in the header and in the first rows. */
    private Header withSpaceAfterSeparator(Header header) throws IOException {
        int width = header.names().size();
        List<Header> records = firstRecords(header.separator() + " ").stream()
                .filter(record -> record.line() >= header.line())
                .toList();
        boolean spaced = width > 1
                && records.size() > 1
                && records.stream().allMatch(record -> record.names().size() == width);
        return spaced ? records.get(0) : header;
    }

    /** Each record as if it were the header. They end early at broken quoting, which the wrong separator gives too. */
    private List<Header> firstRecords(String separator) throws IOException {
        List<Header> records = new ArrayList<>();
        try (TextFile text = new TextFile(path, table.encoding())) {
            Iterator<Cells> parsed =
                    Cells.parser(separator).build(new Cells(), text.reader()).iterator();
            while (records.size() < RECORDS && parsed.hasNext()) {
                Cells cells = parsed.next();
                records.add(new Header(separator, Math.toIntExact(cells.line()), cells.stripped(), more(parsed)));
            }
            return records;
        } catch (CsvParseException e) {
            // The file is read strictly later, and then the error gets its line.
            return records;
        }
    }

    private static boolean more(Iterator<Cells> parsed) {
        try {
            return parsed.hasNext();
        } catch (CsvParseException e) {
            return true;
        }
    }
}
