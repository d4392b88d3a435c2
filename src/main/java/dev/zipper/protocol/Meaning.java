package dev.zipper.protocol;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.Database;
import dev.zipper.column.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a stored history, and the settings without which it would mean something else.
 *
 * @param key the key's folded names
 */
public record Meaning(List<String> key, ChainShape shape, boolean keepMissing, Catalog catalog) {
    public static Meaning of(Table table, Catalog catalog) {
        return new Meaning(
                table.roles().key().stream().map(ColumnNames::fold).toList(),
                table.shape(),
                table.rules().keepMissing(),
                catalog);
    }

    /** Why a table with these settings cannot go on with this history, or null if it can. */
    public @Nullable String conflictWith(Table table) {
        List<String> changes = new ArrayList<>();
        List<String> keyNow = of(table, catalog).key();
        boolean sameKey = key.size() == keyNow.size()
                && IntStream.range(0, key.size()).allMatch(i -> sameColumn(key.get(i), keyNow.get(i)));
        if (!sameKey) {
            changes.add(change("key", key, keyNow));
        }
        Map<String, String> now = settings(table.shape(), table.rules().keepMissing());
        settings(shape, keepMissing).forEach((setting, before) -> {
            String present = now.getOrDefault(setting, "");
            if (!before.equalsIgnoreCase(present)) {
                changes.add(change(setting, before, present));
            }
        });
        if (!fits(table.shape().database())) {
            changes.add("the chain was written for %s, and the 'warehouse' is now %s"
                    .formatted(
                            shape.database().title(), table.shape().database().title()));
        }
        for (Column column : catalog.columns()) {
            Role role = table.roles().of(column.names());
            if (sameKey && role != column.role()) {
                changes.add("column '%s' was %s, and is now %s"
                        .formatted(column.name(), described(column.role()), described(role)));
            }
        }
        return changes.isEmpty()
                ? null
                : "The settings of table '%s' would give its stored history another meaning: %s. Restore them, or start the table over with 'zipper reset %s --yes', which deletes its history."
                        .formatted(table.name(), String.join("; ", changes), table.name());
    }

    /** Whether the chain topic has the names and types that it would have for another kind of warehouse. */
    private boolean fits(Database other) {
        return catalog.columns().stream()
                .allMatch(column -> shape.database().carried(column).equals(other.carried(column))
                        && shape.database().fold(column.name()).equals(other.fold(column.name())));
    }

    private boolean sameColumn(String left, String right) {
        return left.equals(right)
                || catalog.columns().stream().anyMatch(column -> column.names().containsAll(List.of(left, right)));
    }

    private static String change(String setting, Object before, Object now) {
        return "'%s' was %s, and is now %s".formatted(setting, before, now);
    }

    private static Map<String, String> settings(ChainShape shape, boolean keepMissing) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("target", shape.target());
        settings.put("begin-column", shape.beginColumn());
        settings.put("end-column", shape.endColumn());
        settings.put("open-end", shape.openEnd().toString());
        settings.put("interval", shape.closedInterval() ? "closed" : "half-open");
        settings.put("current-column", Objects.requireNonNullElse(shape.currentColumn(), "not set"));
        settings.put("version-id-column", Objects.requireNonNullElse(shape.versionIdColumn(), "not set"));
        settings.put("missing", keepMissing ? "keep" : "close");
        return settings;
    }

    private static String described(Role role) {
        return switch (role) {
            case KEY -> "in the 'key'";
            case TRACKED -> "tracked ('track')";
            case OVERWRITE -> "in 'overwrite'";
            case IGNORED -> "ignored ('ignore', 'latest-by', or not in 'track')";
            case DELETED -> "the 'deleted-column'";
            case ORDER -> "the 'latest-by' and not stored";
            case DROPPED -> "not stored ('drop' or 'date-column')";
        };
    }
}
