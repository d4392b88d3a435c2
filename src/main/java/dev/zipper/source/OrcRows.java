package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** An ORC file, one batch of rows at a time. Its timestamps are read as their writer's clock showed them. */
final class OrcRows implements TypedRows {
    private final Reader file;
    private final RecordReader records;
    private final VectorizedRowBatch batch;
    private final List<String> names;
    private final List<OrcTypes.Part> parts;
    private int next;
    private long rows;

    OrcRows(Path path, Precision precision) throws IOException {
        file = OrcFile.createReader(
                LocalHadoop.path(path),
                OrcFile.readerOptions(new Configuration(false))
                        .filesystem(LocalHadoop.files())
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true));
        try {
            TypeDescription type = file.getSchema();
            names = type.getFieldNames();
            parts = IntStream.range(0, names.size())
                    .mapToObj(i -> new OrcTypes(names.get(i), precision.of(names.get(i)))
                            .field(type.getChildren().get(i)))
                    .toList();
            batch = type.createRowBatch();
            records = file.rows();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public List<Named> columns() {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Named(names.get(i), parts.get(i).schema()))
                .toList();
    }

    @Override
    public boolean isEmpty() {
        return file.getNumberOfRows() == 0;
    }

    @Override
    public boolean next(ByteWriter out) throws IOException {
        if (next == batch.size) {
            next = 0;
            if (!records.nextBatch(batch)) {
                return false;
            }
        }
        for (int i = 0; i < parts.size(); i++) {
            try {
                parts.get(i).value().write(batch.cols[i], next, out);
            } catch (BadCell bad) {
                throw new BadColumn(i, bad);
            }
        }
        next++;
        rows++;
        return true;
    }

    @Override
    public long bytesRead() {
        return (long) ((double) file.getContentLength() * rows / file.getNumberOfRows());
    }

    @Override
    public void close() throws IOException {
        try (file) {
            records.close();
        }
    }
}
