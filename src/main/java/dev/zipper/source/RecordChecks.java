package dev.zipper.source;

import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Holds each record of a file against its header, and words what is wrong with one. */
final class RecordChecks {
    private static final int MAX_SHOWN = 60;

    private final Path path;
    private final Header header;
    private final String encodingAdvice;
    private final int[] unnamed;
    private final int lastNamed;

    RecordChecks(Path path, Header header, String encodingAdvice) {
        List<String> names = header.names();
        this.path = path;
        this.header = header;
        this.encodingAdvice = encodingAdvice;
        this.unnamed = IntStream.range(0, names.size())
                .filter(cell -> names.get(cell).isEmpty())
                .toArray();
        this.lastNamed = names.lastIndexOf(header.named().get(header.named().size() - 1));
    }

    Header header() {
        return header;
    }

    void check(Cells cells) {
        if (cells.tooLarge()) {
            throw tooLarge(cells);
        }
        int width = header.names().size();
        if (cells.count() != width) {
            String advice = cells.count() < width
                    ? "If the file is cut off, export it again; if this line is no row, remove it."
                    : "Put double quotes around any value that holds the separator.";
            throw at(
                    cells,
                    "Expected %d fields, as the header on line %d has, and found %d. %s"
                            .formatted(width, header.line(), cells.count(), advice));
        }
        for (int cell : unnamed) {
            if (cells.end(cell) > cells.start(cell) && !cells.text(cell).isBlank()) {
                throw at(
                        cells,
                        "Column %d holds '%s', and the header on line %d gives it no name. Name it, or remove it."
                                .formatted(cell + 1, shown(cells.text(cell)), header.line()));
            }
        }
        if (width > 1 && repeatsHeader(cells)) {
            throw at(cells, "This repeats the header, as when files are joined. Remove it, or load the files apart.");
        }
    }

    private boolean repeatsHeader(Cells cells) {
        String last = header.names().get(lastNamed);
        return cells.end(lastNamed) - cells.start(lastNamed) == last.length()
                && cells.chars()[cells.start(lastNamed)] == last.charAt(0)
                && cells.stripped().stream()
                        .map(name -> name.replace("\uFEFF", ""))
                        .toList()
                        .equals(header.names());
    }

    Problem tooLarge(Cells cells) {
        return at(
                cells,
                "A row may have %d bytes as Avro, and this has more. Shorten it, or look for a stray quote."
                        .formatted(Topics.MAX_ROW_BYTES));
    }

    Problem refuse(Cells cells, int cell, String expected, BadCell bad) {
        return refuse(
                cells,
                cell,
                "Expected %s, and found '%s'. %s".formatted(expected, shown(cells.text(cell)), bad.getMessage()));
    }

    Problem refuse(Cells cells, int cell, String message) {
        return Problem.badInput("%s, line %d, column '%s': %s"
                .formatted(
                        path,
                        cells.line(),
                        header.names().get(cell),
                        TextFile.isUndecodable(cells.text(cell)) ? encodingAdvice : message));
    }

    /** The wrong encoding can hide a separator or a quote, so it is named first. */
    Problem at(Cells cells, String message) {
        boolean undecodable = cells.stripped().stream().anyMatch(TextFile::isUndecodable);
        return Problem.badInput(
                "%s, line %d: %s".formatted(path, cells.line(), undecodable ? encodingAdvice : message));
    }

    private static String shown(String text) {
        return StringUtils.abbreviate(text, MAX_SHOWN).replaceAll("\\p{Cntrl}", "?");
    }
}
