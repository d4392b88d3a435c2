package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Run;
import dev.zipper.row.Layout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one batch brought for one run, or the note that a count froze the run here.
 *
 * <p>The record is the format byte; the run; 1 if it is a freeze, else 0; the rejects as a count, the number of samples
 * and the samples; the number of layouts, each with its id and signature (8 bytes each); the marked slots as a length and
 * 4 bytes a slot; and to its end the staged rows, each a slot (4 bytes), a row id, and 1 if it is like the base.
 *
 * @param layouts the signature that each layout had when its rows were read, by id
 * @param marked the slots for which the base stands in for the row that came
 * @param staged the rows that had to be stored
 */
record Marks(Run run, boolean freeze, Finding rejects, Map<Long, Long> layouts, ByteReader marked, ByteReader staged) {
    /** Takes staged rows. */
    interface StagedVisitor {
        /** Takes one; {@code likeBase} says that it has the base's fingerprint, and is kept for its other columns. */
        void visit(int slot, long row, boolean likeBase);
    }

    static Marks read(byte[] record) {
        ByteReader in = Binary.reader("run's marks", record);
        Run run = Binary.readRun(in);
        boolean freeze = in.readByte() == 1;
        long rejects = in.readLong();
        List<String> samples =
                Stream.generate(in::readString).limit(in.readInt()).toList();
        Map<Long, Long> layouts = new LinkedHashMap<>();
        for (int count = in.readInt(); count > 0; count--) {
            layouts.put(in.readFixedLong(), in.readFixedLong());
        }
        ByteReader marked = new ByteReader(record).wrap(record, in.skipBytes(), in.position());
        return new Marks(run, freeze, new Finding(rejects, samples), layouts, marked, in);
    }

    /** Reads the staged rows, which can be done once. */
    void forEachStaged(StagedVisitor visitor) {
        while (staged.hasMore()) {
            visitor.visit(staged.readFixedInt(), staged.readLong(), staged.readByte() == 1);
        }
    }

    /** Collects a record. */
    static final class Draft {
        private final Run run;
        private final Map<Long, Long> layouts = new LinkedHashMap<>();
        private final ByteWriter marked = new ByteWriter();
        private final ByteWriter staged = new ByteWriter();
        private Finding rejects = Finding.NONE;
        private @Nullable Layout lastLayout;

        Draft(Run run) {
            this.run = run;
        }

        Run run() {
            return run;
        }

        void mark(int slot) {
            marked.writeFixedInt(slot);
        }

        void stage(int slot, long row, boolean likeBase) {
            staged.writeFixedInt(slot).writeLong(row).writeByte(likeBase ? 1 : 0);
        }

        void reject(String description) {
            rejects = rejects.plusOne(() -> description);
        }

        /** Notes the layout of the row that is about to be added. */
        Draft use(Layout layout, Layouts kept) {
            if (layout != lastLayout) {
                layouts.put(kept.keep(layout), layout.signature());
                lastLayout = layout;
            }
            return this;
        }

        /** True if all of the run's rows went to other partitions. */
        boolean isEmpty() {
            return layouts.isEmpty() && rejects.count() == 0;
        }

        /** Counts a record whose schema lacks the key. The count of the run will say so. */
        void skipUnkeyed() {
            rejects = new Finding(rejects.count() + 1, rejects.samples());
        }

        byte[] toRecord(boolean freeze) {
            ByteWriter out = Binary.writer();
            Binary.write(run, out);
            out.writeByte(freeze ? 1 : 0)
                    .writeLong(rejects.count())
                    .writeLong(rejects.samples().size());
            rejects.samples().forEach(out::writeString);
            out.writeLong(layouts.size());
            layouts.forEach((id, signature) -> out.writeFixedLong(id).writeFixedLong(signature));
            return out.writeLong(marked.size()).append(marked).append(staged).toArray();
        }
    }
}
