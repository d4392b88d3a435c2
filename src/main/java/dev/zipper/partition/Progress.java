package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;

/**
 * A partition's counters and cursors, stored at the end of every step. Its record is the format byte and then these
 * fields in order, as varints and one string.
 */
final class Progress {
    static final long NO_DATE = Long.MIN_VALUE;

    int epoch = Shelf.FIRST_EPOCH;

    /** Kafka forgets the offsets of a group that has been away for a week, so they are kept here as well. */
    long nextSnapshotOffset;

    long nextInboxOffset;

    /** The snapshot topic's id, to notice that it was deleted and made anew; empty until it is known. */
    String topicId = "";

    long nextBlock;

    /** Numbers the records of marks, commands and adopted rows. */
    long nextRecord;

    /** The latest date of the snapshots that are wholly applied. */
    long lastDate = NO_DATE;

    /** The ordinal of the phase that the first command is in. */
    int phase;

    /** The first slot that this phase has not dealt with. */
    int cursor;

    long opened;
    long closed;

    private final Shelf shelf;

    Progress(Store store) {
        shelf = new Shelf(store, Shelf.LASTING, 'P');
        byte[] record = shelf.get(0);
        if (record != null) {
            ByteReader in = Binary.reader("partition's progress", record);
            epoch = in.readInt();
            nextSnapshotOffset = in.readLong();
            nextInboxOffset = in.readLong();
            topicId = in.readString();
            nextBlock = in.readLong();
            nextRecord = in.readLong();
            lastDate = in.readLong();
            phase = in.readInt();
            cursor = in.readInt();
            opened = in.readLong();
            closed = in.readLong();
        }
    }

    void save() {
        ByteWriter out =
                Binary.writer().writeLong(epoch).writeLong(nextSnapshotOffset).writeLong(nextInboxOffset);
        out.writeString(topicId).writeLong(nextBlock).writeLong(nextRecord).writeLong(lastDate);
        shelf.put(
                0,
                out.writeLong(phase)
                        .writeLong(cursor)
                        .writeLong(opened)
                        .writeLong(closed)
                        .toArray());
    }

    /** Makes ready for the next command. */
    void rewind() {
        phase = 0;
        cursor = 0;
        opened = 0;
        closed = 0;
    }
}
