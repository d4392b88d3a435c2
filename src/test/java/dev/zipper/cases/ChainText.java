package dev.zipper.cases;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Table;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A warehouse table as {@code a: x [D1,D2), y [D2,∞); b: (u,NULL) [D1,∞)}, without the unchanged key. */
final class ChainText {
    private final List<String> key;
    private final boolean closed;

    /** Every column that should be there, in the order in which they first came. */
    private final Set<String> columns = new LinkedHashSet<>();

    private final Set<String> newNames = new LinkedHashSet<>();

    ChainText(Table table) {
        key = table.roles().key().stream().map(ChainText::lower).toList();
        closed = table.shape().closedInterval();
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    void expect(Declared column) {
        String name = lower(column.name());
        if (column.alias() != null && (columns.contains(column.alias()) || key.contains(column.alias()))) {
            newNames.add(name);
        } else if (column.stored() && !key.contains(name) && !newNames.contains(name)) {
            columns.add(name);
        }
    }

    String of(List<Map<String, String>> warehouse) {
        Map<String, String> byKey = warehouse.stream()
                .map(this::checked)
                .sorted(Comparator.comparing(row -> row.get("begindt")))
                .collect(groupingBy(row -> tuple(row, key), TreeMap::new, mapping(this::version, joining(", "))));
        return byKey.entrySet().stream()
                .filter(entry -> !entry.getKey().matches("k|\\(k(,k)+\\)"))
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(joining("; "));
    }

    private Map<String, String> checked(Map<String, String> found) {
        Map<String, String> row = new TreeMap<>();
        found.forEach((name, value) -> row.put(lower(name), value));
        assertThat(row.keySet())
                .as("the warehouse's columns")
                .isSubsetOf(Stream.of(key, columns, List.of("begindt", "enddt"))
                        .flatMap(Collection::stream)
                        .toList());
        return row;
    }

    private String version(Map<String, String> row) {
        String end = Days.name(LocalDate.parse(row.get("enddt")));
        return "%s [%s,%s%s"
                .formatted(
                        tuple(row, columns),
                        Days.name(LocalDate.parse(row.get("begindt"))),
                        end,
                        closed && !end.equals("∞") ? "]" : ")");
    }

    private static String tuple(Map<String, String> row, Collection<String> names) {
        String values = names.stream()
                .map(name -> row.getOrDefault(name, "NULL"))
                .map(value -> value.isEmpty() ? "''" : value)
                .collect(joining(","));
        return names.size() == 1 ? values : "(" + values + ")";
    }
}
