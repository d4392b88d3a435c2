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
    SourceColumns columns(Path path) {
    return new SourceColumns(path + ", line " + line, "header", names, List.of());
}

List<String> named() { return names.stream().filter(name -> !name.isEmpty()).toList(); }
}
