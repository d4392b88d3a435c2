package dev.zipper.warehouse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** One transaction in the warehouse. */
record Session(Connection connection) {
    void run(List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    boolean finds(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            return rows.next();
        }
    }

    boolean hasRows(Target target) throws SQLException {
        return hasRows(target, "1 = 1");
    }

    boolean hasRows(Target target, String condition) throws SQLException {
        return finds("SELECT 1 FROM %s WHERE %s FETCH FIRST 1 ROW ONLY".formatted(target.sql(), condition));
    }
}
