package dev.zipper.source;

import java.nio.file.Path;
import java.util.List;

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

    List<String> named() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }
}
