package dev.zipper.source;

import dev.zipper.config.FieldNames;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The line that names a file's columns.
 *
 * @param names without spaces around them; empty for a column that has none, as after a trailing separator
 * @param hasRows whether anything but blank lines follows
 */
record Header(Separator separator, int line, List<String> names, boolean hasRows) {
    private static final int MAX_SHOWN = 400;

    List<String> named() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    boolean has(String column, FieldNames fields) {
        return named().stream().map(fields::identity).anyMatch(fields.identity(column)::equals);
    }

    void require(String setting, String column, FieldNames fields) {
        if (!has(column, fields)) {
            throw Problem.badInput("Expected a header with the column '%s', which '%s' names, and found %s.%s"
                    .formatted(
                            column,
                            setting,
                            StringUtils.abbreviate(String.join(", ", named()), MAX_SHOWN),
                            StringUtils.defaultIfEmpty(
                                    Suggestion.didYouMean(column, named()), " Correct the file or the setting.")));
        }
    }

    /** Each named column's position, by its identity. */
    Map<String, Integer> positions(FieldNames fields) {
        Map<String, Integer> positions = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            Integer rival = names.get(cell).isEmpty() ? null : positions.put(fields.identity(names.get(cell)), cell);
            if (rival != null) {
                throw Problem.badInput(
                        "'%s' and '%s' mean one column, since names match without regard to case or punctuation, and through aliases. Rename one of them."
                                .formatted(names.get(rival), names.get(cell)));
            }
        }
        return positions;
    }
}
