package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file, one row group at a time. Pages that have a checksum are checked against it. */
final class ParquetRows implements TypedRows {
    private final ParquetFileReader file;
    private final MessageType type;
    private final List<ParquetTypes.Part> parts;
    private final long size;
    private final long rowsInAll;
    private @Nullable RecordReader<Group> records;
    private long left;
    private long rows;

    ParquetRows(Path path, Precision precision) throws IOException {
        size = Files.size(path);
        file = ParquetFileReader.open(
                new LocalInputFile(path),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification(true)
                        .build());
        try {
            type = file.getFileMetaData().getSchema();
            rowsInAll = file.getRecordCount();
            boolean julian = isJulian(file.getFileMetaData().getKeyValueMetaData());
            parts = type.getFields().stream()
                    .map(column ->
                            new ParquetTypes(column.getName(), precision.of(column.getName()), julian).field(column))
                    .toList();
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Whether its writer says that it counts days before 1582 in the Julian calendar, as Spark 2 and Hive do. */
    private static boolean isJulian(Map<String, String> notes) {
        return notes.containsKey("org.apache.spark.legacyDateTime")
                || notes.getOrDefault("org.apache.spark.version", "").startsWith("2.")
                || "false".equals(notes.get("writer.date.proleptic"));
    }

    @Override
    public List<Named> columns() {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Named(type.getFieldName(i), parts.get(i).schema()))
                .toList();
    }

    @Override
    public boolean isEmpty() {
        return rowsInAll == 0;
    }

    @Override
    public boolean next(ByteWriter out) throws IOException {
        if (rows == rowsInAll) {
            return false;
        }
        while (records == null || left == 0) {
            PageReadStore pages = file.readNextRowGroup();
            left = pages.getRowCount();
            records = new ColumnIOFactory(file.getFileMetaData().getCreatedBy())
                    .getColumnIO(type)
                    .getRecordReader(pages, new GroupRecordConverter(type));
        }
        Group row = records.read();
        for (int i = 0; i < parts.size(); i++) {
            try {
                parts.get(i).value().write(row, i, 0, out);
            } catch (BadCell bad) {
                throw new BadColumn(i, bad);
            }
        }
        left--;
        rows++;
        return true;
    }

    @Override
    public long bytesRead() {
        return (long) ((double) size * rows / rowsInAll);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
