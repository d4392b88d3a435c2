package dev.zipper.bench;

import static dev.zipper.bench.Kind.CODE;
import static dev.zipper.bench.Kind.COUNT;
import static dev.zipper.bench.Kind.DATE;
import static dev.zipper.bench.Kind.DECIMAL;
import static dev.zipper.bench.Kind.FLAG;
import static dev.zipper.bench.Kind.NAME;
import static dev.zipper.bench.Kind.REAL;
import static dev.zipper.bench.Kind.SERIAL;
import static dev.zipper.bench.Kind.TIMESTAMP;
import static dev.zipper.bench.Kind.TOKEN;

import com.google.common.base.CaseFormat;
import java.util.List;
import java.util.stream.IntStream;

/** A table and the way in which it changes. Each differs from the default in one respect. */
enum Shape {
    DEFAULT,
    NARROW,
    WIDE,
    CHINESE,
    COMPOSITE_KEY,
    DECIMALS,
    IGNORE,
    CHURN,
    DELTA,
    LATE,
    RETRACTION,
    CRASH;

    private static final List<Kind> MIXED = List.of(
            NAME, REAL, CODE, COUNT, DATE, SERIAL, FLAG, TOKEN, COUNT, CODE, DECIMAL, NAME, FLAG, COUNT, CODE,
            TIMESTAMP);

    /** The nullable, tracked columns. */
    List<Kind> kinds() {
        return switch (this) {
            case NARROW -> cycle(MIXED, 2);
            case WIDE -> cycle(MIXED, 299);
            case CHINESE -> cycle(List.of(Kind.CHINESE, CODE, COUNT), 9);
            case DECIMALS -> cycle(List.of(DECIMAL, TIMESTAMP), 49);
            case COMPOSITE_KEY, IGNORE -> cycle(MIXED, 48);
            default -> cycle(MIXED, 49);
        };
    }

    /** How many of a table's rows change each day. */
    int changing(int rows) {
        return switch (this) {
            case CHURN -> rows / 5;
            case DELTA -> Math.min(1000, rows);
            default -> rows / 500;
        };
    }

    /** How many keys come each day. As many go. */
    int coming(int rows) {
        return this == DELTA ? 0 : rows / 2000;
    }

    private static List<Kind> cycle(List<Kind> kinds, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> kinds.get(i % kinds.size()))
                .toList();
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }
}
