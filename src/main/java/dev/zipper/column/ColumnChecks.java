package dev.zipper.column;

import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Holds one schema's columns against the settings. */
final class ColumnChecks {
    /** Every row needs these. The other settings may name a column that only other snapshots have. */
    private static final Set<String> IN_EVERY_SCHEMA = Set.of("key", "deleted-column", "latest-by");

    private ColumnChecks() {}

    static void check(List<Column> schema, Catalog merged, Roles roles, ChainShape shape) {
        List<String> missing = new ArrayList<>();
        roles.bySetting().forEach((setting, names) -> {
            List<Column> candidates = IN_EVERY_SCHEMA.contains(setting) ? schema : merged.columns();
            names.forEach(name -> requireColumn(setting, name, candidates, missing));
        });
        if (!missing.isEmpty()) {
            throw Problem.badInput(String.join("\n", missing));
        }
        List<Column> shown = merged.columns().stream()
                .filter(column -> column.role().shown())
                .toList();
        if (shown.size() > Catalog.MAX_COLUMNS) {
            throw Problem.badInput("The table would have %d columns, and the limit is %d. Leave some out with 'drop'."
                    .formatted(shown.size(), Catalog.MAX_COLUMNS));
        }
        for (Column column : shown) {
            if (shape.addedColumns().stream()
                    .anyMatch(added ->
                            Roles.is(added.name(), List.of(column.names().getFirst())))) {
                throw Problem.badInput(
                        "Column '%s' has the name of one that Zipper adds. Choose another name with 'begin-column', 'end-column', 'current-column' or 'version-id-column', or 'drop' it."
                                .formatted(column.name()));
            }
            ColumnType type = column.type();
            if (column.role() == Role.KEY
                    && (type.kind() == ColumnType.Kind.NULL || type.kind() == ColumnType.Kind.JSON)) {
                throw Problem.badInput(
                        "Key column '%s' must hold one simple type, and is %s. Choose another 'key', or send it as text."
                                .formatted(column.name(), type));
            }
            if (type.precision() > ColumnType.MAX_PRECISION) {
                throw Problem.badInput("Column '%s' is %s, and the limit is %d digits. Send it with fewer."
                        .formatted(column.name(), type, ColumnType.MAX_PRECISION));
            }
        }
    }

    private static void requireColumn(String setting, String name, List<Column> candidates, List<String> missing) {
        if (candidates.stream().noneMatch(column -> Roles.is(name, column.names()))) {
            List<String> known = candidates.stream().map(Column::name).toList();
            missing.add("'%s' names the column '%s', which does not exist; the columns are %s.%s"
                    .formatted(setting, name, String.join(", ", known), Suggestion.didYouMean(name, known)));
        }
    }
}
