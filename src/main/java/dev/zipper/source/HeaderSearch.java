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
import java.util.stream.IntStream;

/**
 * Finds a file's separator and header by what is known of them: the header names the key's columns. It is the first
 * line that does, provided that every line above it has fewer filled cells, as a title has. Without that proviso, a
 * value that happens to equal the key's name would make its row the header.
 */
final class HeaderSearch {
    private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');
    private static final int RECORDS = 30;

    /**
     * A record, as if it were the header.
     *
     * @param spaced whether it has a space after each separator
     */
    private record Candidate(Header header, boolean spaced) {
        int line() {
            return header.line();
        }

        int width() {
            return header.named().size();
        }

        Candidate asLast() {
            return new Candidate(new Header(header.separator(), header.line(), header.names(), false), spaced);
        }
    }

    private final Path path;
    private final TableSettings table;

    private HeaderSearch(Path path, TableSettings table) {
        this.path = path;
        this.table = table;
    }

    /** If no line names the key, this gives the one that looks most like a header, for the caller to refuse. */
    static Header find(Path path, TableSettings table) throws IOException {
        HeaderSearch search = new HeaderSearch(path, table);
        Candidate best = search.best();
        search.refuseWrongEncoding(best.header());
        return best.spaced() ? search.spacedIfRowsAre(best.header()) : best.header();
    }

    private Candidate best() throws IOException {
        List<Candidate> widening = new ArrayList<>();
        for (char sign : SEPARATORS) {
            int widest = 0;
            for (Candidate record : firstRecords(new Separator(sign, false))) {
                if (record.width() > widest) {
                    widest = record.width();
                    widening.add(record);
                }
            }
        }
        List<String> key = table.table().roles().key();
        FieldNames fields = new FieldNames(table.schema());
        return widening.stream()
                .filter(record -> key.stream()
                        .allMatch(column -> record.header().columns(path).has(column, fields)))
                .min(Comparator.comparingInt(Candidate::line).thenComparingInt(record -> -record.width()))
                .or(() -> widening.stream().max(Comparator.comparingInt(Candidate::width)))
                .orElseThrow(() -> Problem.badInput(
                        "%s is empty, or its first line has broken quotes. Expected at least a header that names the columns. Export it again."
                                .formatted(path)));
    }

    private void refuseWrongEncoding(Header header) throws IOException {
        if (header.names().stream().anyMatch(name -> TextFile.isUndecodable(name) || name.contains("\0"))) {
            try (TextFile text = new TextFile(path, table.habits().encoding())) {
                throw Problem.badInput("%s, line %d: %s".formatted(path, header.line(), text.encodingAdvice()));
            }
        }
    }

    private Header spacedIfRowsAre(Header header) throws IOException {
        List<Candidate> records = firstRecords(new Separator(header.separator().sign(), true)).stream()
                .filter(record -> record.line() >= header.line())
                .toList();
        return !records.isEmpty() && records.stream().allMatch(Candidate::spaced)
                ? records.getFirst().header()
                : header;
    }

    /** They end early at broken quoting, which the wrong separator gives too. */
    private List<Candidate> firstRecords(Separator separator) throws IOException {
        List<Candidate> records = new ArrayList<>();
        try (TextFile text = new TextFile(path, table.habits().encoding())) {
            Iterator<Cells> parsed = new Cells(separator).parser(text.reader()).iterator();
            while (records.size() < RECORDS && parsed.hasNext()) {
                Cells cells = parsed.next();
                boolean spaced = separator.spaced() ? !cells.lacksSpace() : beginWithSpaces(cells);
                records.add(new Candidate(
                        new Header(separator, Math.toIntExact(cells.line()), cells.stripped(), true), spaced));
            }
            if (!records.isEmpty() && !parsed.hasNext()) {
                records.add(records.removeLast().asLast());
            }
            return records;
        } catch (CsvParseException e) {
            // Reading the rows meets it again, and names its line.
            return records;
        }
    }

    private static boolean beginWithSpaces(Cells cells) {
        return cells.count() > 1
                && IntStream.range(1, cells.count())
                        .allMatch(cell -> cells.text(cell).startsWith(" "));
    }
}
