package dev.zipper.cli;

import dev.zipper.client.ChainColumns;
import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.warehouse.ChainFilter;
import dev.zipper.warehouse.Warehouse;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "chain",
        header = "Prints a table's versions, read from the warehouse.",
        description = "The CSV is for spreadsheets: text that one would run as a formula gets a leading apostrophe.",
        footer = {"  zipper chain account --key A", "  zipper chain account --as-of 2016-11-02 --format csv"})
final class ChainCommand extends TableCommand {
    @Option(
            names = "--key",
            paramLabel = "V",
            description =
                    "Only this key. Repeat it for the next column of a composite key, or for more keys of one column.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--as-of", paramLabel = "D", description = "Only the versions that held on this date.")
    private @Nullable LocalDate asOf;

    @Option(names = "--current", description = "Only the open versions.")
    private boolean current;

    @Option(names = "--format", paramLabel = "F", description = "table (the default), csv or json.")
    private ChainFormat format = ChainFormat.TABLE;

    @Override
    int run(Settings settings, TableSettings table) {
        if (asOf != null && current) {
            throw Problem.badInput("Give --as-of or --current, not both.");
        }
        Warehouse warehouse = ChainColumns.warehouse(settings, table);
        Optional<ChainTable> chain = ChainColumns.read(settings, table);
        if (chain.isEmpty()) {
            noHistory(out(), err(), table, format);
            return DONE;
        }
        RowWriter writer = format.writer(out(), chain.get());
        for (List<String> values : keys(table)) {
            warehouse.read(chain.get(), new ChainFilter(values, asOf, current), writer::row);
        }
        writer.finish();
        return DONE;
    }

    /** Without columns there is no header to print, but JSON's readers still expect an array. */
    static void noHistory(PrintWriter out, PrintWriter err, TableSettings table, @Nullable ChainFormat format) {
        err.println("Table '%s' has no history yet.".formatted(table.name()));
        if (format == ChainFormat.JSON) {
            new JsonArray(out, List.of()).finish();
        }
    }

    private List<List<String>> keys(TableSettings table) {
        return table.table().roles().key().size() == 1 && !key.isEmpty()
                ? key.stream().distinct().map(List::of).toList()
                : List.of(key);
    }
}
