package dev.zipper.bench;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;

/** The close-and-open SQL, which PostgreSQL and DuckDB share. It reads the snapshot once, in one join. */
record Merge(Day day) {
    static final String OPEN_END = "DATE '2999-12-31'";

    /** The snapshot's columns, each spelt by a function, with commas between. */
    String columns(Function<Day.Column, String> spelling) {
        return day.columns().stream().map(spelling).collect(joining(", "));
    }

    /** The two dates of a version that opens on this day. */
    String dates() {
        return "DATE '%s' AS begindt, %s AS enddt".formatted(day.date(), OPEN_END);
    }

    /** Whether the snapshot's row {@code s} differs from the open version {@code h} in some column. */
    String columnsDiffer() {
        return day.columns().stream()
                .filter(column -> !column.key())
                .map(column -> "s.%1$s IS DISTINCT FROM h.%1$s".formatted(column.name()))
                .collect(joining(" OR "));
    }

    /** Makes the table {@code changes}, of the rows that open a version and the ids whose version closes. */
    String findChanges(String snapshot, String differs) {
        return """
                CREATE TEMPORARY TABLE changes AS
                SELECT s.*, h.id AS closing
                FROM %s s FULL JOIN (SELECT * FROM history WHERE enddt = %s) h ON s.id = h.id
                WHERE s.id IS NULL OR h.id IS NULL OR %s
                """.formatted(snapshot, OPEN_END, differs);
    }

    /** @param more the history's columns after the dates, each with a comma before it */
    String[] apply(String more) {
        return new String[] {
            "BEGIN",
            "UPDATE history SET enddt = DATE '%s' FROM changes WHERE history.id = closing AND enddt = %s"
                    .formatted(day.date(), OPEN_END),
            "INSERT INTO history SELECT %s, %s%s FROM changes WHERE id IS NOT NULL"
                    .formatted(columns(Day.Column::name), dates(), more),
            "COMMIT",
            "DROP TABLE changes"
        };
    }
}
