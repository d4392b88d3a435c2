package dev.zipper.partition;

import dev.zipper.protocol.Finding;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.roaringbitmap.RoaringBitmap;

/** The sum of some of a run's {@link Marks}: those before its last freeze, or those since. */
final class RunPart {
    /** The numbers of its records, lowest first. */
    final Deque<Long> records = new ArrayDeque<>();

    /** Slots whose base stands in for a row. */
    final MarkedSlots marked = new MarkedSlots();

    /** Slots with a staged row that has the base's fingerprint. */
    final RoaringBitmap shadowed = new RoaringBitmap();

    /** Slots with a staged row that has another. */
    final RoaringBitmap changed = new RoaringBitmap();

    /** Pairs of a layout's id and the signature that it had. */
    final Set<Map.Entry<Long, Long>> layouts = new LinkedHashSet<>();

    /** A few slots that came more than once. */
    final Set<Integer> repeatedSamples = new TreeSet<>();

    /** The usable records, repeats included. */
    long rows;

    Finding rejects = Finding.NONE;

    void add(long number, Marks marks) {
        records.add(number);
        rejects = rejects.plus(marks.rejects());
        marks.layouts().forEach((id, signature) -> layouts.add(Map.entry(id, signature)));
        while (marks.marked().hasMore()) {
            int slot = marks.marked().readFixedInt();
            count(slot, marked.add(slot));
        }
        marks.forEachStaged((slot, row, likeBase) -> count(slot, (likeBase ? shadowed : changed).checkedAdd(slot)));
    }

    private void count(int slot, boolean isNew) {
        rows++;
        if (!isNew && repeatedSamples.size() < Finding.MAX_SAMPLES) {
            repeatedSamples.add(slot);
        }
    }

    void add(RunPart later) {
        records.addAll(later.records);
        marked.whole().or(later.marked.whole());
        shadowed.or(later.shadowed);
        changed.or(later.changed);
        layouts.addAll(later.layouts);
        repeatedSamples.addAll(later.repeatedSamples);
        rows += later.rows;
        rejects = rejects.plus(later.rejects);
    }

    /** Whether it relies on the slot's base staying what it is. */
    boolean pins(int slot) {
        return marked.contains(slot) || shadowed.contains(slot);
    }

    RoaringBitmap pinned() {
        return RoaringBitmap.or(marked.whole(), shadowed);
    }

    RoaringBitmap seen() {
        return RoaringBitmap.or(pinned(), changed);
    }
}
