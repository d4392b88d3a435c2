package dev.zipper.bench;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.testing.TypedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.lang3.function.Failable;
import org.postgresql.PGConnection;

/** A day in one of the forms that {@code load} reads, which closing deletes. */
record Input(List<String> arguments, Closeable removal) implements Closeable {
    private static final String TABLE = "source_rows";

    static Input write(Contestant who, Day day, ZipperStack stack) throws Exception {
        Path path = stack.scratch().resolve("account-" + day.date());
        switch (who) {
            case LOAD_CSV -> {
                return of(CsvFile.write(day, stack.scratch()).path());
            }
            case LOAD_ORC -> OrcCells.write(day, path);
            case LOAD_AVRO -> avro(day, path);
            case LOAD_JDBC -> {
                return query(day, stack, "TABLE %s", "--date", day.date().toString());
            }
            default -> {
                try (CsvFile csv = CsvFile.write(day, stack.scratch())) {
                    return of(who == Contestant.LOAD_GZIP ? gzip(csv.path()) : parquet(day, csv.path(), path));
                }
            }
        }
        return of(path);
    }

    /** The day as a table of the warehouse's server, whose name the query takes as its {@code %s}. */
    static Input query(Day day, ZipperStack stack, String sql, String... more) throws Exception {
        try (CsvFile csv = CsvFile.write(day, stack.scratch());
                Connection database = stack.connect();
                InputStream rows = Files.newInputStream(csv.path())) {
            Database.execute(
                    database,
                    "DROP TABLE IF EXISTS " + TABLE,
                    "BEGIN",
                    "CREATE UNLOGGED TABLE %s (%s)"
                            .formatted(TABLE, new Merge(day).columns(column -> column.name() + " " + sql(column))));
            database.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY %s FROM STDIN (FORMAT csv, HEADER, FREEZE)".formatted(TABLE), rows);
            Database.execute(database, "COMMIT");
        }
        WarehouseSettings server = stack.settings().warehouse();
        List<String> arguments = new ArrayList<>(List.of(
                "--from",
                "%s?user=%s&password=%s".formatted(server.url(), server.user(), server.password()),
                "--query",
                sql.formatted(TABLE)));
        arguments.addAll(List.of(more));
        return new Input(
                arguments,
                () -> Failable.run(() -> {
                    try (Connection database = stack.connect()) {
                        Database.execute(database, "DROP TABLE " + TABLE);
                    }
                }));
    }

    @Override
    public void close() throws IOException {
        removal.close();
    }

    private static Input of(Path file) {
        return new Input(List.of(file.toString()), () -> Files.deleteIfExists(file));
    }

    private static Path gzip(Path csv) throws IOException {
        Path path = Path.of(csv + ".gz");
        GzipParameters quickly = new GzipParameters();
        quickly.setCompressionLevel(Deflater.BEST_SPEED);
        quickly.setBufferSize(1 << 16);
        try (OutputStream out = new GzipCompressorOutputStream(Files.newOutputStream(path), quickly)) {
            Files.copy(csv, out);
        }
        return path;
    }

    private static Path parquet(Day day, Path csv, Path path) throws IOException, SQLException {
        return TypedFiles.parquet(
                path,
                "FROM read_csv('%s', header = true, auto_detect = false, columns = {%s})"
                        .formatted(
                                csv.toString().replace("'", "''"),
                                new Merge(day).columns(column -> "%s: '%s'".formatted(column.name(), sql(column)))),
                "");
    }

    private static void avro(Day day, Path path) throws IOException {
        Row row = new Row(day);
        ByteWriter bytes = new ByteWriter();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.snappyCodec()).create(day.schema(), path.toFile());
            for (int key : day.workload().order(day.number())) {
                row.write(key, new AvroCells(bytes.clear()));
                writer.appendEncoded(ByteBuffer.wrap(bytes.array(), 0, bytes.size()));
            }
        }
    }

    private static String sql(Day.Column column) {
        return column.kind() == Kind.TIMESTAMP ? "timestamptz" : column.kind().sql;
    }
}
