package dev.zipper.partition;

import static com.google.common.base.Preconditions.checkState;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that timelines, bases and open runs refer to. A row is written once, when it arrives, and never moves. Its id
 * is its block's number times 256 plus its place there, and is never used again.
 *
 * <p>A block holds about 8 KB of rows of one schema: the format byte, the {@link Layout#id()} (8 bytes), and then each
 * row as a length and its Avro bytes. A row that is released leaves the length -1.
 */
final class RowBlocks {
    private static final int PLACE_BITS = 8;
    private static final int MAX_ROWS = 1 << PLACE_BITS;
    private static final int BLOCK_BYTES = 8 * 1024;
    private static final int RELEASED = -1;
    private static final int CACHED_BLOCKS = 8;

    private final Shelf shelf;
    private final Layouts layouts;
    private final Progress progress;
    private final @Nullable Block[] cache = new Block[CACHED_BLOCKS];
    private int nextEvicted;

    /** The bounds of row i are at 2i and 2i + 1; both are 0 for a released row. */
    private record Block(long number, Layout layout, byte[] bytes, int[] bounds) {}

    RowBlocks(Store store, Layouts layouts, Progress progress) {
        this.shelf = new Shelf(store, progress.epoch, 'R');
        this.layouts = layouts;
        this.progress = progress;
    }

    /** Fills blocks. Rows that will probably be released together should share one. */
    final class Appender {
        private final ByteWriter bytes = new ByteWriter();
        private @Nullable Layout layout;
        private long number;
        private int rows;

        /** Gives the row's id. The row can be read after the next {@link #flush()}. */
        long append(Row row) {
            Layout stored = row.layout().stored();
            if (stored != layout || rows == MAX_ROWS || bytes.size() >= BLOCK_BYTES) {
                flush();
                layout = stored;
                number = progress.nextBlock++;
                bytes.clear().writeByte(Binary.FORMAT).writeFixedLong(layouts.keep(stored));
            }
            row.writeStored(bytes);
            return (number << PLACE_BITS) + rows++;
        }

        void flush() {
            if (layout != null) {
                shelf.put(number, bytes.toArray());
            }
            layout = null;
            rows = 0;
        }
    }

    Row read(long row) {
        Block block = block(row >>> PLACE_BITS);
        int at = (int) (row & (MAX_ROWS - 1)) * 2;
        checkState(block.bounds()[at] > 0, "row %s has been released", row);
        return new Row(block.layout(), block.bytes(), block.bounds()[at], block.bounds()[at + 1]);
    }

    /** Erases rows that nothing refers to any more, and each block that is left empty. */
    void release(LongStream rows) {
        long[] sorted = rows.sorted().toArray();
        for (int i = 0; i < sorted.length; ) {
            Block block = block(sorted[i] >>> PLACE_BITS);
            for (; i < sorted.length && sorted[i] >>> PLACE_BITS == block.number(); i++) {
                block.bounds()[(int) (sorted[i] & (MAX_ROWS - 1)) * 2] = 0;
            }
            rewrite(block);
        }
    }

    private void rewrite(Block block) {
        ByteWriter out = Binary.writer().writeFixedLong(block.layout().id());
        boolean empty = true;
        for (int at = 0; at < block.bounds().length; at += 2) {
            if (block.bounds()[at] == 0) {
                out.writeLong(RELEASED);
            } else {
                out.writeBytes(block.bytes(), block.bounds()[at], block.bounds()[at + 1]);
                empty = false;
            }
        }
        if (empty) {
            shelf.delete(block.number());
        } else {
            shelf.put(block.number(), out.toArray());
        }
    }

    private Block block(long number) {
        for (Block cached : cache) {
            if (cached != null && cached.number() == number) {
                return cached;
            }
        }
        byte[] bytes = shelf.require(number);
        ByteReader in = Binary.reader("row block", bytes);
        Layout layout = layouts.get(in.readFixedLong());
        int[] bounds = new int[2 * MAX_ROWS];
        int at = 0;
        for (; in.hasMore(); at += 2) {
            int length = in.readInt();
            if (length != RELEASED) {
                bounds[at] = in.skip(length);
                bounds[at + 1] = in.position();
            }
        }
        Block block = new Block(number, layout, bytes, Arrays.copyOf(bounds, at));
        cache[nextEvicted] = block;
        nextEvicted = (nextEvicted + 1) % CACHED_BLOCKS;
        return block;
    }
}
