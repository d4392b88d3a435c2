package dev.zipper.source;

import dev.zipper.column.ColumnNames;
import dev.zipper.config.FieldNames;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;

/**
 * The columns that a source has.
 *
 * @param place where a message about them begins
 * @param noun what a message calls their list
 * @param names empty for a column that has none, as after a trailing separator
 * @param typed the first columns as the source types them; the others are text
 */
record SourceColumns(String place, String noun, List<String> names, List<Schema.Field> typed) {
    private static final int MAX_SHOWN = 400;

    SourceColumns plus(Collection<String> textColumns) {
        return new SourceColumns(
                place, noun, Stream.concat(names.stream(), textColumns.stream()).toList(), typed);
    }

    /** A new field with the column's name and type. */
    Schema.Field field(int cell) {
        return cell < typed.size()
                ? Types.renamed(
                        typed.get(cell),
                        ColumnNames.avro(names.get(cell)),
                        typed.get(cell).schema())
                : Types.field(names.get(cell), Types.nullable(Types.TEXT));
    }

    List<String> named() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    boolean has(String column, FieldNames fields) {
        return named().stream().map(fields::identity).anyMatch(fields.identity(column)::equals);
    }

    void require(String setting, String column, FieldNames fields) {
        if (!has(column, fields)) {
            throw refusal("Expected a %s with the column '%s', which '%s' names, and found %s.%s"
                    .formatted(
                            noun,
                            column,
                            setting,
                            StringUtils.abbreviate(String.join(", ", named()), MAX_SHOWN),
                            StringUtils.defaultIfEmpty(
                                    Suggestion.didYouMean(column, named()), " Correct it, or the setting.")));
        }
    }

    /** Each named column's position, by its identity. */
    Map<String, Integer> positions(FieldNames fields) {
        Map<String, Integer> positions = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            Integer rival = names.get(cell).isEmpty() ? null : positions.put(fields.identity(names.get(cell)), cell);
            if (rival != null) {
                throw refusal(
                        "'%s' and '%s' mean one column, since names match without regard to case or punctuation, and through aliases. Rename one of them."
                                .formatted(names.get(rival), names.get(cell)));
            }
        }
        return positions;
    }

    Problem refusal(String message) {
        return Problem.badInput(place + ": " + message);
    }
}
