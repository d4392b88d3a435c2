package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.zipper.bytes.ByteWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A day as one CSV file with a header, which closing deletes. No value is quoted or holds a line break. */
record CsvFile(Path path) implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 20;

    /** Returns once the file is on disk, so that writing it back takes nobody's time. */
    static CsvFile write(Day day, Path dir) throws IOException {
        Path path = dir.resolve("account-" + day.date() + ".csv");
        long start = System.nanoTime();
        try (FileOutputStream file = new FileOutputStream(path.toFile())) {
            file.write(day.columns().stream()
                    .map(Day.Column::name)
                    .collect(joining(",", "", "\n"))
                    .getBytes(UTF_8));
            int rows = day.inShares(keys -> writeRows(day, keys, file));
            file.getFD().sync();
            Progress.wrote(day, "as CSV", rows, Files.size(path), start);
        }
        return new CsvFile(path);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }

    private static void writeRows(Day day, int[] keys, FileOutputStream file) {
        Row row = new Row(day);
        ByteWriter chunk = new ByteWriter();
        Cells cells = new CsvCells(chunk);
        for (int key : keys) {
            row.write(key, cells);
            if (chunk.writeByte('\n').size() >= CHUNK_BYTES) {
                flush(chunk, file);
            }
        }
        flush(chunk, file);
    }

    private static synchronized void flush(ByteWriter chunk, FileOutputStream file) {
        try {
            file.write(chunk.array(), 0, chunk.size());
            chunk.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
