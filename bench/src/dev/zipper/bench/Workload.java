package dev.zipper.bench;

import dev.zipper.problem.Problem;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Which keys a table has on each day and which of them change: the truth that every result is checked against.
 *
 * <p>Keys are numbered. Day {@code d} has those from {@code d * coming} on, so the oldest go as new ones come. A key's id
 * is its number scrambled, which scatters both over the ids.
 */
final class Workload {
    /** The day before the first, on which there are no keys. */
    static final int BEFORE = -1;

    private static final LocalDate FIRST_DATE = LocalDate.of(2020, 1, 1);

    final Shape shape;
    final int rows;
    final long seed;
    private final List<BitSet> changes = new ArrayList<>(List.of(new BitSet()));

    Workload(Shape shape, int rows, long seed) {
        this.shape = shape;
        this.rows = rows;
        this.seed = seed;
    }

    /** A small table of the same shape, to warm a JVM for a first load. */
    Workload sample() {
        return new Workload(shape, Math.min(rows, 200_000), seed);
    }

    static LocalDate date(int day) {
        return FIRST_DATE.plusDays(day);
    }

    /** Distinct, since the factor is odd. */
    static long id(int key) {
        return 1_000_000_000L + Integer.toUnsignedLong(key * 0x9E3779B1);
    }

    /** The day on which a key comes. */
    int arrival(int key) {
        return key < rows ? 0 : (key - rows) / shape.coming(rows) + 1;
    }

    BitSet keys(int day) {
        BitSet keys = new BitSet();
        if (day != BEFORE) {
            keys.set(firstKey(day), firstKey(day) + rows);
        }
        return keys;
    }

    /** The keys in which one column changes on a day. The caller must not alter it. */
    synchronized BitSet changes(int day) {
        while (changes.size() <= day) {
            int next = changes.size();
            SplittableRandom random = random(next, 0);
            BitSet chosen = new BitSet();
            for (int left = shape.changing(rows); left > 0; ) {
                int key = firstKey(next) + random.nextInt(rows - shape.coming(rows));
                left -= chosen.get(key) ? 0 : 1;
                chosen.set(key);
            }
            changes.add(chosen);
        }
        return changes.get(day);
    }

    /** The keys that change after one day, up to another. */
    BitSet changes(int after, int day) {
        BitSet changed = new BitSet();
        for (int each = after + 1; each <= day; each++) {
            changed.or(changes(each));
        }
        return changed;
    }

    /** The keys that a day's snapshot lists, in that day's own order. */
    int[] order(int day) {
        int[] keys = (isDelta(day) ? changes(day) : keys(day)).stream().toArray();
        SplittableRandom random = random(day, 1);
        for (int i = keys.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int key = keys[i];
            keys[i] = keys[other];
            keys[other] = key;
        }
        return keys;
    }

    boolean isDelta(int day) {
        return shape == Shape.DELTA && day > 0;
    }

    /** What a day does to a history whose previous snapshot is that of {@code before}. */
    Outcome outcome(int before, int day) {
        BitSet unchanged = keys(before);
        unchanged.and(keys(day));
        unchanged.andNot(changes(before, day));
        BitSet opened = keys(day);
        opened.andNot(unchanged);
        BitSet closed = keys(before);
        closed.andNot(unchanged);
        return new Outcome(opened.cardinality(), ids(opened), closed.cardinality(), ids(closed));
    }

    /** Fails the run unless a contestant's result is the true one. */
    static void check(Object who, int day, Object expected, Object found) {
        if (!expected.equals(found)) {
            throw Problem.failed("%s is wrong on %s: expected %s, found %s. Its times do not count."
                    .formatted(who, date(day), expected, found));
        }
    }

    private static long ids(BitSet keys) {
        return keys.stream().mapToLong(Workload::id).sum();
    }

    private int firstKey(int day) {
        return day * shape.coming(rows);
    }

    private SplittableRandom random(int day, int purpose) {
        return new SplittableRandom(Row.mix(seed + Row.mix(2L * day + purpose)));
    }
}
