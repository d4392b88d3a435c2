package dev.zipper.source;

import com.google.common.base.Strings;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.Role;
import dev.zipper.config.TableSettings;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import org.apache.avro.Schema;

/**
 * A schema for some files: their own types, or for text those that all its values have. Only the key is required.
 *
 * @param notes on columns that stay text because their values are ambiguous
 */
public record Draft(Schema schema, long rows, List<String> notes) {
    /**
     * Reads the files whole.
     *
     * @param table has no schema
     * @param progress takes the bytes that have been read of a source, after each of its rows
     */
    public static Draft of(List<Source> sources, TableSettings table, ObjLongConsumer<Source> progress) {
        Map<String, Schema.Field> fields = new LinkedHashMap<>();
        Map<String, Guess> guesses = new HashMap<>();
        long rows = 0;
        for (Source source : sources) {
            Map<Integer, Guess> text = new HashMap<>();
            for (Schema.Field field : source.schema().getFields()) {
                String name = ColumnNames.fold(field.name());
                fields.putIfAbsent(name, field);
                if (source.plan().schema().cells().get(field.pos())
                        >= source.plan().columns().typed().size()) {
                    text.put(
                            field.pos(),
                            guesses.computeIfAbsent(
                                    name,
                                    _ -> new Guess(
                                            table.habits(),
                                            source.plan().content().pointMayGroup())));
                }
            }
            rows += read(source, text, progress);
        }
        List<Schema.Field> drafted = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        fields.forEach((name, field) -> {
            Guess guess = guesses.get(name);
            Schema type = guess == null ? field.schema() : guess.type();
            boolean key = table.table().roles().of(List.of(name)) == Role.KEY;
            drafted.add(Types.renamed(field, field.name(), key ? Types.value(type) : Types.nullable(type)));
            if (guess != null && guess.doubt() != null) {
                notes.add("Column '%s' stays text: %s.".formatted(field.name(), guess.doubt()));
            }
        });
        return new Draft(Types.record(ColumnNames.avro(table.name()) + "_row", drafted), rows, notes);
    }

    private static long read(Source source, Map<Integer, Guess> text, ObjLongConsumer<Source> progress) {
        Row view = Fields.view(source.schema());
        AtomicLong rows = new AtomicLong();
        source.read(new byte[0], (row, bytesRead) -> {
            view.wrap(view.layout(), row.value(), 0, row.value().length);
            text.values().removeIf(Guess::settled);
            text.forEach((field, guess) -> guess.see(Strings.nullToEmpty(Fields.text(view, field))));
            rows.incrementAndGet();
            progress.accept(source, bytesRead);
        });
        return rows.get();
    }
}
