package dev.zipper.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.zipper.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings that reading files can take, as options of the commands that have no table yet. */
final class TableOptions {
    @Option(names = "--key", split = ",", paramLabel = "COLUMN", description = "The columns that identify a row.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--date-column", paramLabel = "COLUMN", description = "Takes each row's date from this column.")
    private @Nullable String dateColumn;

    @Option(
            names = "--date-zone",
            paramLabel = "ZONE",
            description = "In which an instant in that column becomes a date.")
    private @Nullable String dateZone;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text files, such as GBK (default: UTF-8).")
    private @Nullable String encoding;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "day-first or month-first, for dates such as 03/04/2020.")
    private @Nullable String dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "MARK", description = "point or comma, for numbers such as 1.234,5.")
    private @Nullable String decimalMark;

    boolean isEmpty() {
        return key.isEmpty()
                && Stream.of(dateColumn, dateZone, encoding, dateOrder, decimalMark)
                        .allMatch(Objects::isNull);
    }

    /** As a table's section of the configuration. */
    ObjectNode section() {
        if (key.isEmpty()) {
            throw Problem.badInput(
                    "Name the column that identifies a row, such as --key id; or several, such as --key shop,item.");
        }
        ObjectNode section = JsonNodeFactory.instance.objectNode();
        key.forEach(section.putArray("key")::add);
        return section.put("date-column", dateColumn)
                .put("date-zone", dateZone)
                .put("encoding", encoding)
                .put("date-order", dateOrder)
                .put("decimal-mark", decimalMark)
                .removeNulls();
    }
}
