package dev.zipper.partition;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.protocol.Run;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way to the partitions that own their keys. They are checked before they are packed.
 *
 * <p>A pack is the format byte, the epoch, and then entries that each begin with a tag: a row as a length and its bytes;
 * the run of the rows that follow; or their layout, as its id (8 bytes), its schema and its signature (8 bytes).
 */
final class Packs {
    private static final int PACK_BYTES = 512 * 1024;
    private static final byte ROW = 0;
    private static final byte RUN = 1;
    private static final byte LAYOUT = 2;

    private final int epoch;
    private final PartitionOutput output;
    private final @Nullable Pack[] packs;

    private static final class Pack {
        final ByteWriter bytes = Binary.writer();

        @Nullable
        Run run;

        @Nullable
        Layout layout;
    }

    Packs(int epoch, int partitions, PartitionOutput output) {
        this.epoch = epoch;
        this.output = output;
        this.packs = new Pack[partitions];
    }

    void add(int partition, Run run, Row row) {
        Pack pack = packs[partition];
        if (pack == null) {
            pack = new Pack();
            pack.bytes.writeLong(epoch);
            packs[partition] = pack;
        }
        if (!run.equals(pack.run)) {
            pack.run = run;
            Binary.write(run, pack.bytes.writeByte(RUN));
        }
        if (row.layout() != pack.layout) {
            pack.layout = row.layout();
            pack.bytes
                    .writeByte(LAYOUT)
                    .writeFixedLong(row.layout().id())
                    .writeString(row.layout().text())
                    .writeFixedLong(row.layout().signature());
        }
        row.writeWhole(pack.bytes.writeByte(ROW));
        if (pack.bytes.size() >= PACK_BYTES) {
            send(partition);
        }
    }

    void flush() {
        IntStream.range(0, packs.length).forEach(this::send);
    }

    private void send(int partition) {
        Pack pack = packs[partition];
        if (pack != null) {
            output.forward(partition, pack.bytes.toArray());
            packs[partition] = null;
        }
    }

    /** Has a pack's rows matched, unless it was sent before the last reset. */
    static void read(byte[] pack, State state, Matcher matcher) {
        ByteReader in = Binary.reader("pack of rows", pack);
        if (in.readInt() != state.progress.epoch) {
            return;
        }
        Marks.Draft draft = null;
        Layout layout = null;
        long signature = 0;
        while (in.hasMore()) {
            switch (in.readByte()) {
                case RUN -> draft = matcher.draft(Binary.readRun(in));
                case LAYOUT -> {
                    layout = state.layouts.of(in.readFixedLong(), in);
                    signature = in.readFixedLong();
                }
                default -> {
                    int from = in.skipBytes();
                    if (signature == requireNonNull(layout).signature()) {
                        matcher.matchForwarded(requireNonNull(draft), layout, pack, from, in.position());
                    } else {
                        requireNonNull(draft)
                                .reject("a forwarded row: the table's settings have changed since it was read");
                    }
                }
            }
        }
    }
}
