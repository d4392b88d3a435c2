package dev.zipper.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows lined up for a terminal, with numbers to the right. Columns are as wide as the rows up to the end of a page
 * need, so they can widen on a later page. A cell wider than {@link #MAX_WIDTH} is shown whole, and shifts its row.
 */
final class TextTable implements RowWriter {
    private static final int PAGE_ROWS = 10_000;
    private static final int MAX_WIDTH = 120;
    private static final String GAP = "  ";

    private final PrintWriter out;
    private final List<Heading> headings;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private boolean firstPage = true;

    TextTable(PrintWriter out, List<Heading> headings) {
        this.out = out;
        this.headings = headings;
        this.widths = new int[headings.size()];
        add(headings.stream().map(heading -> TerminalText.line(heading.name())).toList());
    }

    @Override
    public void row(List<@Nullable String> cells) {
        add(cells.stream()
                .map(cell -> cell == null ? "NULL" : TerminalText.line(cell))
                .toList());
        if (page.size() > PAGE_ROWS) {
            printPage();
        }
    }

    @Override
    public void finish() {
        printPage();
    }

    private void add(List<String> cells) {
        page.add(cells);
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, TerminalText.width(cells.get(i))));
        }
    }

    private void printPage() {
        if (firstPage) {
            page.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
            firstPage = false;
        }
        page.forEach(this::print);
        page.clear();
    }

    private void print(List<String> cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cells.get(i))));
            line.append(i == 0 ? "" : GAP);
            if (headings.get(i).kind() == Kind.NUMBER) {
                line.append(padding).append(cells.get(i));
            } else {
                line.append(cells.get(i)).append(i == widths.length - 1 ? "" : padding);
            }
        }
        out.println(line);
    }
}
