package dev.zipper.source;

import dev.zipper.column.ColumnNames;
import dev.zipper.column.Roles;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a file is written with, and where each of its fields is in the file.
 *
 * <p>A nullable field that the file lacks is left out of the schema, not written as NULL, so that the service can tell
 * a lost column from emptied values.
 *
 * @param cells each field's position in a record, or {@link #ABSENT} if it takes its default
 */
record FileSchema(Schema schema, List<Integer> cells, FieldNames names) {
    static final int ABSENT = -1;

    private static final Schema TEXT =
            Schema.createUnion(Schema.create(Schema.Type.NULL), Schema.create(Schema.Type.STRING));

    /**
     * Matches the header with the table's schema; without one, every column is nullable text.
     *
     * @param partitioned whether a folder's name stands in for the date column
     * @throws Problem if they do not match
     */
    static FileSchema of(Header header, TableSettings table, boolean partitioned) {
        Roles roles = table.table().roles();
        FieldNames names = new FieldNames(table.schema());
        List<String> needed = new ArrayList<>(List.of("key", "deleted-column", "latest-by"));
        if (table.schema() == null && !partitioned) {
            needed.add("date-column");
        }
        for (String setting : needed) {
            roles.bySetting()
                    .getOrDefault(setting, List.of())
                    .forEach(column -> header.require(setting, column, names));
        }
        Map<String, Integer> positions = header.positions(names);
        Schema schema = table.schema() == null ? asText(header, roles.dateColumn(), names) : table.schema();
        return match(schema, header, positions, roles.dateColumn(), names);
    }

    /** The position in the schema of the field that a setting names. */
    int field(String column) {
        return schema.getFields().stream()
                .map(field -> names.identity(field.name()))
                .toList()
                .indexOf(names.identity(column));
    }

    /** The position in a record of the column that a setting names. */
    int cell(@Nullable String column) {
        return column == null ? ABSENT : cells.get(field(column));
    }

    private static Schema asText(Header header, @Nullable String dateColumn, FieldNames names) {
        List<String> columns = new ArrayList<>(header.named());
        if (dateColumn != null && !header.has(dateColumn, names)) {
            columns.add(dateColumn);
        }
        return Schema.createRecord(
                "Row",
                null,
                "zipper",
                false,
                columns.stream().map(FileSchema::text).toList());
    }

    private static FileSchema match(
            Schema schema,
            Header header,
            Map<String, Integer> unmatched,
            @Nullable String dateColumn,
            FieldNames names) {
        List<Schema.Field> fields = new ArrayList<>();
        List<Integer> cells = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (Schema.Field field : schema.getFields()) {
            String identity = names.identity(field.name());
            Integer cell = unmatched.remove(identity);
            if (cell != null || (field.hasDefaultValue() && !JsonProperties.NULL_VALUE.equals(field.defaultVal()))) {
                fields.add(new Schema.Field(field, field.schema()));
                cells.add(cell == null ? ABSENT : cell);
            } else if (dateColumn != null && identity.equals(names.identity(dateColumn))) {
                // The service wants this column to exist, but takes the date from the record's header.
                Schema.Field empty = text(field.name());
                field.aliases().forEach(empty::addAlias);
                fields.add(empty);
                cells.add(ABSENT);
            } else if (!field.schema().isNullable()) {
                lacking.add(field.name());
            }
        }
        if (!unmatched.isEmpty()) {
            String name = header.names().get(Collections.min(unmatched.values()));
            List<String> known =
                    schema.getFields().stream().map(Schema.Field::name).toList();
            throw Problem.badInput(
                    "The header has the column '%s', which the table's schema lacks.%s Add a field or an alias for it to the schema; 'drop' keeps a field out of the history."
                            .formatted(name, Suggestion.didYouMean(name, known)));
        }
        if (!lacking.isEmpty()) {
            throw Problem.badInput(
                    "The header lacks the schema's column '%s'. Add the column, or give the field a default."
                            .formatted(String.join("', '", lacking)));
        }
        Schema written = fields.equals(schema.getFields())
                ? schema
                : Schema.createRecord(schema.getName(), null, schema.getNamespace(), false, fields);
        return new FileSchema(written, List.copyOf(cells), names);
    }

    private static Schema.Field text(String name) {
        return new Schema.Field(ColumnNames.avro(name), TEXT, null, JsonProperties.NULL_VALUE);
    }
}
