package dev.zipper.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** An alternative to Zipper that keeps the table {@code history} with SQL. */
sealed interface Database extends AutoCloseable permits PostgresJob, DuckDbJob {
    Connection connection();

    /** Makes the history from the first day. */
    void loadFirst(Day day, CsvFile file) throws Exception;

    /** Does what is the upstream's work, and gives the rest, which is timed. */
    Job prepare(Day day, CsvFile file) throws Exception;

    @Override
    void close() throws SQLException;

    interface Job {
        void run() throws Exception;
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
