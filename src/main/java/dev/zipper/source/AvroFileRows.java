package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;

/** An Avro container file. Its rows are cut out of their blocks, and never decoded. */
final class AvroFileRows implements TypedRows {
    private final DataFileReader<Object> file;
    private final Row view;
    private final boolean empty;
    private final long size;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private long left;

    AvroFileRows(Path path) throws IOException {
        file = new DataFileReader<>(path.toFile(), new GenericDatumReader<>());
        try {
            size = Files.size(path);
            view = Fields.view(file.getSchema());
            empty = !file.hasNext();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public List<Named> columns() {
        return file.getSchema().getFields().stream()
                .map(field -> new Named(field.name(), field))
                .toList();
    }

    @Override
    public boolean isEmpty() {
        return empty;
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // The offset is added; Avro's codecs give buffers on the heap.
    public boolean next(ByteWriter out) throws IOException {
        while (left == 0) {
            if (block.hasRemaining()) {
                throw new IOException("a block has more bytes than its rows");
            }
            if (!nextBlock()) {
                return false;
            }
        }
        int from = block.arrayOffset() + block.position();
        view.wrap(view.layout(), block.array(), from, from + block.remaining());
        int to = Fields.end(view);
        out.append(block.array(), from, to);
        block.position(to - block.arrayOffset());
        left--;
        return true;
    }

    /** Avro's reader takes a block that is cut off for the end of the file. */
    private boolean nextBlock() throws IOException {
        if (!file.hasNext()) {
            if (file.previousSync() != size) {
                throw new EOFException();
            }
            return false;
        }
        left = file.getBlockCount();
        block = file.nextBlock().duplicate();
        return true;
    }

    @Override
    public long bytesRead() {
        return file.previousSync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
