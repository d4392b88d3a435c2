package dev.zipper.bench;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.row.KeyText;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Makes the rows of one day, for one thread. A value follows from the seed, the key, the column and the number of times
 * that it has changed, so nothing is stored. A tenth of the values are NULL until they first change.
 */
final class Row {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final int EPOCH_DAY_2010 = 14_610;
    private static final int NULLS_IN_1024 = 102;

    private final Day day;
    private final Workload workload;
    private final Kind[] kinds;
    private final BitSet[] changes;
    private final BitSet everChanged;
    private final int[] revisions;
    private final int[] additions;
    private final ByteWriter text = new ByteWriter();

    Row(Day day) {
        this.day = day;
        workload = day.workload();
        kinds = workload.shape.kinds().toArray(Kind[]::new);
        changes = IntStream.rangeClosed(0, day.number())
                .mapToObj(workload::changes)
                .toArray(BitSet[]::new);
        everChanged = workload.changes(0, day.number());
        revisions = new int[kinds.length];
        additions = day.additions().stream().mapToInt(Integer::intValue).toArray();
    }

    /** The finishing step of SplitMix64. */
    static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** The business key as Zipper spells it. */
    byte[] keyText(int key) {
        text.clear().appendDigits(Workload.id(key));
        if (workload.shape == Shape.COMPOSITE_KEY) {
            KeyText.separate(text, 1);
            Words.CODES.append(text, key);
        }
        return text.toArray();
    }

    void write(int key, Cells cells) {
        long base = mix(workload.seed * GOLDEN + key);
        int lastWritten = revise(key, base);
        cells.whole(Workload.id(key));
        if (workload.shape == Shape.COMPOSITE_KEY) {
            cells.separate();
            value(Kind.CODE, key, 0, cells);
        }
        for (int column = 0; column < kinds.length; column++) {
            long random = mix(base + column * GOLDEN);
            boolean present = revisions[column] > 0 || (random & 1023) >= NULLS_IN_1024;
            cells.nullable(present);
            if (present) {
                value(kinds[column], random >>> 10, revisions[column], cells);
            }
        }
        if (workload.shape == Shape.IGNORE) {
            cells.nullable(true);
            cells.timestamp(day.date().toEpochDay() * Kind.DAY_MILLIS + (base >>> 42));
        }
        // As in a database, a new column is NULL until its row is next written.
        for (int addition : additions) {
            cells.nullable(lastWritten >= addition);
            if (lastWritten >= addition) {
                value(Kind.TOKEN, mix(base - addition), 0, cells);
            }
        }
    }

    /** Counts each column's changes, and gives the day on which the row last changed or came. */
    private int revise(int key, long base) {
        Arrays.fill(revisions, 0);
        int lastWritten = workload.arrival(key);
        for (int each = everChanged.get(key) ? 1 : changes.length; each < changes.length; each++) {
            if (changes[each].get(key)) {
                int column = Math.floorMod(mix(base + each), kinds.length);
                // A flag that changed twice would be as it was.
                revisions[kinds[column] == Kind.FLAG ? column - 1 : column]++;
                lastWritten = each;
            }
        }
        return lastWritten;
    }

    private void value(Kind kind, long random, int revision, Cells cells) {
        switch (kind) {
            case CODE -> {
                Words.CODES.append(text.clear(), random + revision);
                cells.text(text);
            }
            case NAME -> {
                Words.NAMES.append(text.clear(), random + revision);
                Words.NAMES.append(text.writeByte(' '), random >> 12);
                cells.text(text);
            }
            case TOKEN -> {
                text.clear();
                for (int shift = 0; shift < 48; shift += 4) {
                    text.writeByte("0123456789abcdef".charAt((int) ((random + revision) >> shift) & 15));
                }
                cells.text(text);
            }
            case CHINESE -> {
                text.clear();
                for (long word = 50 + random % 101; word > 0; word--) {
                    Words.CHINESE.append(text, mix(random + word) + revision);
                }
                cells.text(text);
            }
            case COUNT -> cells.whole(random % 10_000 + revision);
            case SERIAL -> cells.whole(random % 1_000_000_000_000L + revision);
            case REAL -> cells.real(random % 10_000_000 + revision);
            case FLAG -> cells.flag((random & 1) == 1);
            case DATE -> cells.date((int) (EPOCH_DAY_2010 + random % 3650 + revision));
            case DECIMAL -> cells.decimal(random % 1_000_000_000 + revision);
            case TIMESTAMP ->
                cells.timestamp(EPOCH_DAY_2010 * Kind.DAY_MILLIS + random % (3650 * Kind.DAY_MILLIS) + revision);
        }
    }
}
