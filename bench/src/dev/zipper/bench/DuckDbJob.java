package dev.zipper.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/**
 * DuckDB, with its history in a file. The snapshot streams through the join and is never stored.
 *
 * @param parquet whether the snapshot is Parquet and the history has a hash of each row, so that the join reads only
 *     three of its columns
 */
record DuckDbJob(Connection connection, Path dir, boolean parquet) implements Database {
    static DuckDbJob open(Path dir, boolean parquet) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:" + dir.resolve("history.duckdb"));
        Database.execute(
                connection,
                "SET threads = " + Day.THREADS,
                "SET preserve_insertion_order = false",
                "SET autoinstall_known_extensions = false",
                // Keeps the history on the side of the join that is held in memory.
                "SET disabled_optimizers = 'build_side_probe_side'");
        return new DuckDbJob(connection, dir, parquet);
    }

    @Override
    public void loadFirst(Day day, CsvFile file) throws SQLException {
        Merge merge = new Merge(day);
        Database.execute(
                connection,
                "CREATE TABLE history AS SELECT *, %s%s FROM %s"
                        .formatted(merge.dates(), parquet ? ", " + hash(merge) + " AS row_hash" : "", csv(merge, file)),
                "CHECKPOINT");
    }

    @Override
    public Job prepare(Day day, CsvFile file) throws Exception {
        Merge merge = new Merge(day);
        if (!parquet) {
            return job(merge.findChanges(csv(merge, file), merge.columnsDiffer()), merge.apply(""));
        }
        String path = literal(dir.resolve("snapshot.parquet"));
        Database.execute(connection, "COPY (FROM %s) TO %s (FORMAT parquet)".formatted(csv(merge, file), path));
        file.close();
        String snapshot = "(SELECT *, %s AS row_hash FROM read_parquet(%s))".formatted(hash(merge), path);
        return job(merge.findChanges(snapshot, "s.row_hash <> h.row_hash"), merge.apply(", row_hash"));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private Job job(String findChanges, String[] apply) {
        return () -> {
            Database.execute(connection, findChanges);
            Database.execute(connection, apply);
        };
    }

    private static String hash(Merge merge) {
        return "hash(" + merge.columns(Day.Column::name) + ")";
    }

    private static String csv(Merge merge, CsvFile file) {
        return "read_csv(%s, header = true, auto_detect = false, columns = {%s})"
                .formatted(
                        literal(file.path()),
                        merge.columns(column -> "%s: '%s'".formatted(column.name(), column.kind().sql)));
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
