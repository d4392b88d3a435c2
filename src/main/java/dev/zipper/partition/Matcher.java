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
 * Joins the rows of one batch or pack against the open versions. A row with its base's fingerprint costs two hashes, one
 * look in the index and four bytes of marks. Any other is checked, and then stored or sent to the partition of its key.
 *
 * <p>Rows are hashed a few dozen at a time before the index is probed, so that its cache misses overlap.
 */
final class Matcher {
    /** The origin of a row that another partition has checked and forwarded. */
    static final int FORWARDED = -1;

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

    private final Row[] rows = new Row[WINDOW];
    private final Marks.Draft[] draftOf = new Marks.Draft[WINDOW];
    private final int[] origins = new int[WINDOW];
    private final long[] keyHighs = new long[WINDOW];
    private final long[] keyLows = new long[WINDOW];
    private final long[] printHighs = new long[WINDOW];
    private final long[] printLows = new long[WINDOW];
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

    /** A view of the next row, which {@link #match} then takes. */
    Row next(Layout layout, byte[] bytes, int from, int to) {
        if (rows[count] == null) {
            rows[count] = new Row(layout, bytes, from, to);
        } else {
            rows[count].wrap(layout, bytes, from, to);
        }
        return rows[count];
    }

    /** Takes the row of {@link #next}; {@code origin} is its place in the batch. */
    void match(Marks.Draft draft, int origin) {
        Row row = rows[count];
        if (!row.layout().hasKey()) {
            draft.use(row.layout(), state.layouts).skipUnkeyed();
            return;
        }
        try {
            HashValue128 key = row.keyHash(scratch);
            keyHighs[count] = key.getMostSignificantBits();
            keyLows[count] = key.getLeastSignificantBits();
            HashValue128 fingerprint = row.fingerprint(scratch);
            printHighs[count] = fingerprint.getMostSignificantBits();
            printLows[count] = fingerprint.getLeastSignificantBits();
        } catch (Malformed e) {
            draft.reject(rejections.reject(origin, e.getMessage()));
            return;
        }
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
            int slot = index.find(keyHighs[i], keyLows[i]);
            boolean likeBase =
                    slot >= 0 && (index.hasFingerprint(slot, printHighs[i], printLows[i]) || translates(i, slot));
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
                HashValue128 former = translations.get(t).fingerprint(rows[i], scratch);
                if (former != null
                        && index.hasFingerprint(
                                slot, former.getMostSignificantBits(), former.getLeastSignificantBits())) {
                    Collections.swap(translations, 0, t);
                    index.setFingerprint(slot, printHighs[i], printLows[i]);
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
     * head and is of the very next day, since no date can then come between without being late. The value of
     * {@code latest-by} always matters.
     */
    private boolean baseCanStandFor(int i, int slot) {
        if (state.table.roles().latestBy() != null) {
            return false;
        }
        return !(hasIgnoredColumns || rows[i].layout().hasUncompared())
                || (draftOf[i].run().date().toEpochDay() == state.progress.lastDate + 1
                        && state.keys.current.contains(slot));
    }

    private void keep(int i, int slot, boolean likeBase) {
        Row row = rows[i];
        Marks.Draft draft = draftOf[i];
        if (origins[i] != FORWARDED) {
            try {
                RowCheck.check(row);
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
            int added = state.keys.add(keyHighs[i], keyLows[i], bases.append(row));
            index.setFingerprint(added, printHighs[i], printLows[i]);
            draft.use(row.layout(), state.layouts).mark(added);
        } else {
            packs.add(owner, draft.run(), row);
        }
    }

    private int ownerOf(Row row) {
        row.writeKey(scratch);
        return KeyText.partition(scratch.toArray(), placement.partitions());
    }
}
