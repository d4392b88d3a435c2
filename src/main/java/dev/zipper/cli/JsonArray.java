package dev.zipper.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An array with one object a line. Numbers keep all their digits; those that JSON lacks are written as text. */
final class JsonArray implements RowWriter {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final PrintWriter out;
    private final List<Heading> headings;
    private boolean empty = true;

    JsonArray(PrintWriter out, List<Heading> headings) {
        this.out = out;
        this.headings = headings;
    }

    @Override
    public void row(List<@Nullable String> cells) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < headings.size(); i++) {
            Heading heading = headings.get(i);
            String cell = cells.get(i);
            if (cell == null || heading.kind() == Kind.TEXT || NOT_FINITE.contains(cell)) {
                object.put(heading.name(), cell);
            } else {
                object.putRawValue(heading.name(), new RawValue(cell));
            }
        }
        out.println(empty ? "[" : ",");
        out.print("  " + object);
        empty = false;
    }

    @Override
    public void finish() {
        out.println(empty ? "[]" : System.lineSeparator() + "]");
    }
}
