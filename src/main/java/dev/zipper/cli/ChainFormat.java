package dev.zipper.cli;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import java.io.PrintWriter;
import java.util.List;

/** The values of {@code --format}. */
enum ChainFormat {
    TABLE,
    CSV,
    JSON;

    RowWriter writer(PrintWriter out, ChainTable chain) {
        List<RowWriter.Heading> headings =
                chain.columns().stream().map(ChainFormat::heading).toList();
        return switch (this) {
            case TABLE -> new TextTable(out, headings);
            case CSV -> new SpreadsheetCsv(out, headings);
            case JSON -> new JsonArray(out, headings);
        };
    }

    private static RowWriter.Heading heading(ChainColumn column) {
        return new RowWriter.Heading(
                column.name(),
                switch (column.type().kind()) {
                    case INT, LONG, FLOAT, DOUBLE, DECIMAL, BIG_DECIMAL -> RowWriter.Kind.NUMBER;
                    case BOOLEAN -> RowWriter.Kind.BOOLEAN;
                    default -> RowWriter.Kind.TEXT;
                });
    }
}
