package dev.zipper.column;

import static java.sql.Types.DECIMAL;
import static java.sql.Types.TIME;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;

/** The kinds of warehouse, and what of their differences reaches back into the chain topic and the check of a row. */
public enum Database {
    /** Also stands for {@code warehouse: none}. */
    POSTGRESQL("PostgreSQL", ColumnType.MAX_PRECISION, ColumnType.MAX_PRECISION),
    /** MariaDB too. */
    MYSQL("MySQL", 65, 30),
    ORACLE("Oracle", 38, 38);

    /** A {@code VARCHAR2} and a {@code RAW}. The sinks' {@code MERGE} cannot bind a longer value. */
    public static final int ORACLE_TEXT_BYTES = 4000;

    public static final int ORACLE_RAW_BYTES = 2000;

    private final String title;
    private final int maxPrecision;
    private final int maxScale;

    Database(String title, int maxPrecision, int maxScale) {
        this.title = title;
        this.maxPrecision = maxPrecision;
        this.maxScale = maxScale;
    }

    public String title() {
        return title;
    }

    /** The spelling that unquoted SQL finds. In a UTF-8 database, PostgreSQL folds only A to Z. */
    public String fold(String name) {
        return this == ORACLE
                ? name.codePoints()
                        .map(Character::toUpperCase)
                        .mapToObj(Character::toString)
                        .collect(joining())
                : Ascii.toLowerCase(name);
    }

    /**
     * A column's type in the chain: text, where the database has no type that holds it exactly. Debezium's sink binds a
     * time of day with today's date, which Oracle would store, and by which MySQL would find no key to delete.
     */
    public ColumnType carried(Column column) {
        ColumnType type = column.type();
        return switch (type.kind()) {
            case DECIMAL ->
                type.precision() > maxPrecision || type.scale() > maxScale
                        ? ColumnType.of(ColumnType.Kind.BIG_DECIMAL)
                        : type;
            case TIME ->
                this == ORACLE || (this == MYSQL && column.role() == Role.KEY)
                        ? ColumnType.of(ColumnType.Kind.TEXT)
                        : type;
            default -> type;
        };
    }

    /**
     * The most bytes in each column of a key that has so many. InnoDB's index has 3,072 bytes and counts four for each
     * character, and Oracle's has some 6,400.
     */
    public int keyBytes(int columns) {
        return switch (this) {
            case POSTGRESQL -> Integer.MAX_VALUE;
            case MYSQL -> 750 / columns;
            case ORACLE -> Math.min(ORACLE_RAW_BYTES, 6000 / columns);
        };
    }
}
