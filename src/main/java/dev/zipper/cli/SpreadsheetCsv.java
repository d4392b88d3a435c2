package dev.zipper.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * CSV for spreadsheets. A cell that one would run as a formula gets a leading apostrophe; a plain negative number needs
 * none. NULL is an empty field, and the empty string a quoted one.
 */
final class SpreadsheetCsv implements RowWriter {
    /** East Asian spreadsheets take the full-width signs as well, and some skip leading blanks. */
    private static final Pattern FORMULA_START = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*+[-=+@－＝＋＠]");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(\\.\\d++)?([eE][-+]?\\d++)?");

    private final CsvWriter csv;

    SpreadsheetCsv(PrintWriter out, List<Heading> headings) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(0)
                .build(out);
        csv.writeRecord(headings.stream().map(Heading::name).toList());
    }

    @Override
    public void row(List<@Nullable String> cells) {
        csv.writeRecord(cells.stream().map(SpreadsheetCsv::guarded).toList());
    }

    @Override
    public void finish() {}

    private static @Nullable String guarded(@Nullable String cell) {
        boolean formula = cell != null
                && FORMULA_START.matcher(cell).lookingAt()
                && !NEGATIVE_NUMBER.matcher(cell).matches();
        return formula ? "'" + cell : cell;
    }
}
