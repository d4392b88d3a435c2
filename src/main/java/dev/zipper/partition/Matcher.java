package dev.zipper.partition;

import com.dynatrace.hash4j.hashing.HashValue128;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Run;
import dev.zipper.row.KeyText;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import dev.zipper.row.RowCheck;
import dev.zipper.row.Translation;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins the rows of one batch or pack against the open versions. A row with its base's fingerprint costs one
 * look in the index and four bytes of marks. Any other is checked, and then stored or sent to the partition of its key.
 *
 * <p>The index is probed for a few dozen rows at a time, so that its cache misses overlap.
 */
final class Matcher {
    /** The origin of a row that another partition has checked and forwarded. */
    private static final int FORWARDED = -1;

    private static final int WINDOW = 64;

    /** Takes the rows that cannot be used. */
    interface Rejections {
        /** Sets the row aside, and gives a description of it for the ledger. */
        String reject(int origin, String reason);
    }

    private final State state;
    private final KeyIndex index;
    private final Placement placement;
    private final Packs packs;
    private final Rejections rejections;
    private final RowBlocks.Appender bases;
    private final RowBlocks.Appender staged;
    private final boolean hasIgnoredColumns;
    private final Map<Run, Marks.Draft> drafts = new LinkedHashMap<>();
    private final ByteWriter scratch = new ByteWriter();

    private final HashedRow.Hasher hasher = new HashedRow.Hasher();

    private final HashedRow[] rows = new HashedRow[WINDOW];
    private final Marks.Draft[] draftOf = new Marks.Draft[WINDOW];
    private final int[] origins = new int[WINDOW];
    private final long[] keyHighs = new long[WINDOW];

    private int count;

    Matcher(State state, Placement placement, PartitionOutput output, Rejections rejections) {
        this.state = state;
        this.placement = placement;
        this.rejections = rejections;
        index = state.keys.index;
        packs = new Packs(state.progress.epoch, placement.partitions(), output);
        bases = state.rows.new Appender();
        staged = state.rows.new Appender();
        hasIgnoredColumns = state.hasIgnoredColumns();
    }

    /** The marks that this batch makes for a run. */
    Marks.Draft draft(Run run) {
        return drafts.computeIfAbsent(run, Marks.Draft::new);
    }

    /** Takes a row that another partition has forwarded. */
    void matchForwarded(Marks.Draft draft, Layout layout, byte[] bytes, int from, int to) {
        try {
            match(draft, hasher.hash(layout, bytes, from, to), FORWARDED);
        } catch (Malformed e) {
            draft.reject(rejections.reject(FORWARDED, e.getMessage()));
        }
    }

    /** @param origin the row's place in the batch */
    void match(Marks.Draft draft, HashedRow row, int origin) {
        if (!row.layout().hasKey()) {
            draft.use(row.layout(), state.layouts).skipUnkeyed();
            return;
        }
        rows[count] = row;
        keyHighs[count] = row.keyHigh();
        draftOf[count] = draft;
        origins[count] = origin;
        if (++count == WINDOW) {
            probe();
        }
    }

    /** Writes and sends all that the rows have led to. */
    void finish() {
        probe();
        bases.flush();
        staged.flush();
        packs.flush();
        drafts.values().stream().filter(draft -> !draft.isEmpty()).forEach(state.runs::add);
    }

    private void probe() {
        index.warm(keyHighs, count);
        for (int i = 0; i < count; i++) {
            int slot = index.find(keyHighs[i], rows[i].keyLow());
            boolean likeBase = slot >= 0
                    && (index.hasFingerprint(slot, rows[i].printHigh(), rows[i].printLow()) || translates(i, slot));
            if (likeBase && baseCanStandFor(i, slot)) {
                draftOf[i].use(rows[i].layout(), state.layouts).mark(slot);
            } else {
                keep(i, slot, likeBase);
            }
        }
        count = 0;
    }

    /**
     * Whether the row has the base's fingerprint under an earlier schema. If so, the index expects its new bytes from now
     * on. That need not be stored, since it can be found out again.
     */
    private boolean translates(int i, int slot) {
        List<Translation> translations = state.layouts.translationsOf(rows[i].layout());
        try {
            for (int t = 0; t < translations.size() && state.keys.current.contains(slot); t++) {
                HashValue128 former = translations.get(t).fingerprint(view(i), scratch);
                if (former != null
                        && index.hasFingerprint(
                                slot, former.getMostSignificantBits(), former.getLeastSignificantBits())) {
                    Collections.swap(translations, 0, t);
                    index.setFingerprint(slot, rows[i].printHigh(), rows[i].printLow());
                    return true;
                }
            }
            return false;
        } catch (Malformed e) {
            // The check that follows rejects it.
            return false;
        }
    }

    /**
     * A fingerprint says nothing of ignored columns, which matter if the row opens a version. It cannot if it equals the
     * head and is of the very next day, since no date can then come between without being late. The value of {@code latest-by} always matters,
     * and so do an imported row's days.
     */
    private boolean baseCanStandFor(int i, int slot) {
        if (state.table.roles().latestBy() != null || rows[i].layout().isImported()) {
            return false;
        }
        return !(hasIgnoredColumns || rows[i].layout().hasUncompared())
                || (draftOf[i].run().date().toEpochDay() == state.progress.lastDate + 1
                        && state.keys.current.contains(slot));
    }

    private void keep(int i, int slot, boolean likeBase) {
        Row row = view(i);
        Marks.Draft draft = draftOf[i];
        if (origins[i] != FORWARDED) {
            try {
                RowCheck.check(row, state.table.shape().database());
            } catch (Malformed e) {
                draft.reject(rejections.reject(origins[i], e.getMessage()));
                return;
            }
        }
        if (slot >= 0) {
            draft.use(row.layout(), state.layouts).stage(slot, staged.append(row), likeBase);
            return;
        }
        int owner = origins[i] == FORWARDED ? placement.partition() : ownerOf(row);
        if (owner == placement.partition()) {
            int added = state.keys.add(keyHighs[i], rows[i].keyLow(), bases.append(row));
            index.setFingerprint(added, rows[i].printHigh(), rows[i].printLow());
            draft.use(row.layout(), state.layouts).mark(added);
        } else {
            packs.add(owner, draft.run(), row);
        }
    }

    private Row view(int i) {
        return hasher.view(rows[i].layout(), rows[i].bytes(), rows[i].from(), rows[i].to());
    }

    private int ownerOf(Row row) {
        row.writeKey(scratch);
        return KeyText.partition(scratch.toArray(), placement.partitions());
    }
}
