package dev.zipper.source;

import dev.zipper.column.Roles;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Suggestion;
import dev.zipper.registry.SchemaText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a source is written with, and where each of its fields is in the source.
 *
 * <p>A nullable field that the source lacks is left out of the schema, not written as NULL, so that the service can tell
 * a lost column from emptied values. A nested column keeps the source's type, since its values compare by meaning.
 *
 * @param cells each field's position among the source's columns, or {@link #ABSENT} if it takes its default
 */
record FileSchema(Schema schema, List<Integer> cells, FieldNames names) {
    static final int ABSENT = -1;

    /**
     * Matches the columns with the table's schema; without one, they keep their own types.
     *
     * @param dated whether the source has a date even if it lacks the date column
     * @throws Problem if they do not match
     */
    static FileSchema of(SourceColumns columns, TableSettings table, boolean dated) {
        Roles roles = table.table().roles();
        FieldNames names = new FieldNames(table.schema() == null ? own(columns, null) : table.schema());
        List<String> needed = new ArrayList<>(List.of("key", "deleted-column", "latest-by"));
        if (table.schema() == null && !dated) {
            needed.add("date-column");
        }
        for (String setting : needed) {
            roles.bySetting()
                    .getOrDefault(setting, List.of())
                    .forEach(column -> columns.require(setting, column, names));
        }
        String dateColumn = roles.dateColumn();
        String lacking = dateColumn == null || columns.has(dateColumn, names) ? null : dateColumn;
        return match(table.schema() == null ? own(columns, lacking) : table.schema(), columns, dateColumn, names);
    }

    /** The position among the source's columns of the one that a setting names. */
    int cell(@Nullable String column) {
        return column == null ? ABSENT : cells.get(names.position(schema, column));
    }

    private static Schema own(SourceColumns columns, @Nullable String more) {
        List<Schema.Field> fields = columns.positions(new FieldNames(null)).values().stream()
                .sorted()
                .map(columns::field)
                .collect(Collectors.toCollection(ArrayList::new));
        if (more != null) {
            fields.add(Types.field(more, Types.nullable(Types.TEXT)));
        }
        return Types.record("Row", fields);
    }

    private static FileSchema match(
            Schema schema, SourceColumns columns, @Nullable String dateColumn, FieldNames names) {
        Map<String, Integer> unmatched = columns.positions(names);
        List<Schema.Field> fields = new ArrayList<>();
        List<Integer> cells = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (Schema.Field field : schema.getFields()) {
            String identity = names.identity(field.name());
            Integer cell = unmatched.remove(identity);
            if (cell != null) {
                Schema found = columns.field(cell).schema();
                boolean nested = Types.isNested(found) && Types.isNested(field.schema());
                fields.add(
                        nested ? Types.renamed(field, field.name(), found) : new Schema.Field(field, field.schema()));
                cells.add(cell);
            } else if (field.hasDefaultValue() && !JsonProperties.NULL_VALUE.equals(field.defaultVal())) {
                fields.add(new Schema.Field(field, field.schema()));
                cells.add(ABSENT);
            } else if (dateColumn != null && identity.equals(names.identity(dateColumn))) {
                // The service wants this column to exist, but takes the date from the record's header.
                fields.add(Types.renamed(field, field.name(), Types.nullable(Types.TEXT)));
                cells.add(ABSENT);
            } else if (!field.schema().isNullable()) {
                lacking.add(field.name());
            }
        }
        refuseStrangers(schema, columns, unmatched.values());
        if (!lacking.isEmpty()) {
            throw columns.refusal("The %s lacks the schema's column '%s'. Add the column, or give the field a default."
                    .formatted(columns.noun(), String.join("', '", lacking)));
        }
        return new FileSchema(
                fields.equals(schema.getFields()) ? schema : written(schema, fields, columns),
                List.copyOf(cells),
                names);
    }

    private static void refuseStrangers(Schema schema, SourceColumns columns, Collection<Integer> unmatched) {
        if (!unmatched.isEmpty()) {
            String name = columns.names().get(Collections.min(unmatched));
            List<String> known =
                    schema.getFields().stream().map(Schema.Field::name).toList();
            throw columns.refusal(
                    "The %s has the column '%s', which the table's schema lacks.%s Add a field or an alias for it to the schema; 'drop' keeps a field out of the history."
                            .formatted(columns.noun(), name, Suggestion.didYouMean(name, known)));
        }
    }

    /** A schema's text defines each name once, so of two types with one name the second would be misread. */
    private static Schema written(Schema declared, List<Schema.Field> fields, SourceColumns columns) {
        Schema written = Schema.createRecord(declared.getName(), null, declared.getNamespace(), false, fields);
        if (!SchemaText.parse(written.toString(), "The schema").equals(written)) {
            throw columns.refusal(
                    "One of its nested types has the name of another type in the table's schema. Rename that one.");
        }
        return written;
    }
}
