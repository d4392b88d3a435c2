package dev.zipper.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;

/**
 * The versions that begin and end on one date.
 *
 * @param openedIds the sum of the ids of those that begin
 * @param closedIds the sum of the ids of those that end
 */
record Outcome(long opened, long openedIds, long closed, long closedIds) {
    static final Outcome NONE = new Outcome(0, 0, 0, 0);

    Outcome open(long id) {
        return new Outcome(opened + 1, openedIds + id, closed, closedIds);
    }

    Outcome close(long id) {
        return new Outcome(opened, openedIds, closed + 1, closedIds + id);
    }

    /** Reads it from a history table whose columns have Zipper's default names. */
    static Outcome query(Connection connection, String table, LocalDate date) throws SQLException {
        String sql = """
                SELECT * FROM
                  (SELECT count(*) AS versions, coalesce(sum(id), 0) AS ids FROM %1$s WHERE begindt = '%2$s') opened,
                  (SELECT count(*) AS versions, coalesce(sum(id), 0) AS ids FROM %1$s WHERE enddt = '%2$s') closed
                """.formatted(table, date);
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery(sql)) {
            found.next();
            return new Outcome(found.getLong(1), found.getLong(2), found.getLong(3), found.getLong(4));
        }
    }
}
