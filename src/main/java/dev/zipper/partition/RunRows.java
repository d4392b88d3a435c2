package dev.zipper.partition;

import dev.zipper.history.Point;
import dev.zipper.row.RowComparer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.roaringbitmap.RoaringBitmap;

/** The row that a frozen run has for each of some slots. */
final class RunRows {
    /** In place of a row: the key came with different rows, and {@code latest-by} does not settle it. */
    static final long CONFLICT = -2;

    private final RunPart part;
    private final StoredRows rows;
    private final long[] stagedRows;

    /** A slot in the high half and an index into the staged rows in the low, sorted. */
    private final long[] bySlot;

    RunRows(RunPart part, RoaringBitmap slots, OpenRuns runs, StoredRows rows) {
        this.part = part;
        this.rows = rows;
        LongStream.Builder ids = LongStream.builder();
        IntStream.Builder owners = IntStream.builder();
        for (long number : part.records) {
            runs.read(number).forEachStaged((slot, row, likeBase) -> {
                if (slots.contains(slot)) {
                    ids.add(row);
                    owners.add(slot);
                }
            });
        }
        stagedRows = ids.build().toArray();
        int[] slotOf = owners.build().toArray();
        bySlot = IntStream.range(0, slotOf.length)
                .mapToLong(i -> (long) slotOf[i] << Integer.SIZE | i)
                .sorted()
                .toArray();
    }

    /** The row that counts, {@link Point#NO_ROW} if the run lacks the key, or {@link #CONFLICT}. */
    long winner(int slot, long base) {
        long[] candidates = candidates(slot, base);
        long best = candidates.length == 0 ? Point.NO_ROW : candidates[0];
        boolean conflict = false;
        for (int i = 1; i < candidates.length; i++) {
            int order = RowComparer.byLatest(rows.read(candidates[i]), rows.read(best));
            if (order > 0) {
                best = candidates[i];
                conflict = false;
            } else if (order == 0 && !conflict) {
                conflict = !rows.saySame(best, candidates[i]);
            }
        }
        return conflict ? CONFLICT : best;
    }

    /** The key's staged rows as they came, and then the base if it stands in for one. */
    long[] candidates(int slot, long base) {
        int from = firstOf(slot);
        int staged = firstOf(slot + 1) - from;
        long[] candidates = new long[staged + (part.marked.contains(slot) ? 1 : 0)];
        Arrays.fill(candidates, base);
        for (int i = 0; i < staged; i++) {
            candidates[i] = stagedRows[(int) bySlot[from + i]];
        }
        return candidates;
    }

    private int firstOf(int slot) {
        int found = Arrays.binarySearch(bySlot, (long) slot << Integer.SIZE);
        return found >= 0 ? found : -found - 1;
    }
}
