package dev.zipper.bench;

import static java.util.stream.Collectors.joining;

import com.google.common.io.ByteStreams;
import com.sun.management.OperatingSystemMXBean;
import dev.zipper.config.Settings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.Postgres;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.postgresql.PGConnection;

/**
 * A PostgreSQL of its own. Each core copies a share of the file into an unlogged table, frozen as it is written, and the
 * join runs in parallel and in memory. The history is logged, and has the primary key that Zipper's has.
 */
record PostgresJob(WarehouseSettings address, Connection connection) implements Database {
    private static final int COPY_BUFFER_BYTES = 256 * 1024;

    static PostgresJob start(Scope scope, Path dir) throws Exception {
        Settings settings = LocalSettings.onFreePorts(List.of());
        int port = LocalSettings.port(settings, Settings.Section.WAREHOUSE);
        Path folder = dir.resolve("postgres");
        scope.own(() -> {
            Postgres.start(folder, port).close();
            Files.writeString(folder.resolve("data/postgresql.conf"), tuning(), StandardOpenOption.APPEND);
            return Postgres.start(folder, port);
        });
        return scope.own(() -> new PostgresJob(settings.warehouse(), connect(settings.warehouse())));
    }

    private static String tuning() {
        long megabytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
        return """
                work_mem = %dMB
                maintenance_work_mem = 1GB
                temp_buffers = 256MB
                max_parallel_workers_per_gather = %d
                parallel_tuple_cost = 0.001
                random_page_cost = 1.1
                enable_mergejoin = off
                wal_level = minimal
                max_wal_senders = 0
                checkpoint_timeout = 1h
                autovacuum = off
                """.formatted(megabytes / 8 / Day.THREADS, Day.THREADS);
    }

    @Override
    public void loadFirst(Day day, CsvFile file) throws Exception {
        Merge merge = new Merge(day);
        for (int share = 0; share < Day.THREADS; share++) {
            Database.execute(
                    connection,
                    "CREATE UNLOGGED TABLE staged_%d (%s)"
                            .formatted(share, merge.columns(column -> column.name() + " " + column.kind().sql)));
        }
        copy(file.path());
        Database.execute(
                connection,
                IntStream.range(0, Day.THREADS)
                        .mapToObj(share -> "TABLE staged_" + share)
                        .collect(joining(" UNION ALL ", "CREATE VIEW snapshot AS ", "")),
                "CREATE TABLE history AS SELECT *, %s FROM snapshot".formatted(merge.dates()),
                "ALTER TABLE history ADD PRIMARY KEY (id, begindt)",
                "VACUUM (FREEZE, ANALYZE)");
    }

    @Override
    public Job prepare(Day day, CsvFile file) throws SQLException {
        Merge merge = new Merge(day);
        for (int share = 0; share < Day.THREADS; share++) {
            Database.execute(connection, "TRUNCATE staged_" + share);
        }
        return () -> {
            copy(file.path());
            Database.execute(
                    connection, merge.findChanges("snapshot", merge.columnsDiffer()), "ANALYZE changes (closing)");
            Database.execute(connection, merge.apply(""));
        };
    }

    @Override
    public void close() throws SQLException {
        connection.abort(Runnable::run);
    }

    private void copy(Path file) {
        IntStream.range(0, Day.THREADS).parallel().forEach(share -> Failable.run(() -> copy(file, share)));
    }

    private void copy(Path file, int share) throws SQLException, IOException {
        long start = lineStart(file, share);
        try (Connection own = connect(address);
                InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(start);
            Database.execute(own, "BEGIN", "TRUNCATE staged_" + share);
            own.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY staged_%d FROM STDIN (FORMAT csv, FREEZE)".formatted(share),
                            ByteStreams.limit(in, lineStart(file, share + 1) - start),
                            COPY_BUFFER_BYTES);
            Database.execute(own, "COMMIT");
        }
    }

    /** Where a share's first line begins. The first share's is the one after the header. */
    private static long lineStart(Path file, int share) throws IOException {
        try (RandomAccessFile text = new RandomAccessFile(file.toFile(), "r")) {
            text.seek(text.length() * share / Day.THREADS);
            var _ = text.readLine();
            return text.getFilePointer();
        }
    }

    private static Connection connect(WarehouseSettings address) throws SQLException {
        return DriverManager.getConnection(address.url(), address.user(), address.password());
    }
}
