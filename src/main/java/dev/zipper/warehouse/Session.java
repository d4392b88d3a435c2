package dev.zipper.warehouse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One transaction in the warehouse. MySQL and Oracle end it at each statement of DDL. */
record Session(Connection connection, Dialect dialect) {
    void run(List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** The first column of a query's rows. */
    List<String> texts(String query, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            List<String> texts = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    texts.add(String.valueOf(rows.getString(1)));
                }
            }
            return texts;
        }
    }

    boolean hasRows(Target target) throws SQLException {
        return hasRows(target, "1 = 1");
    }

    boolean hasRows(Target target, String condition) throws SQLException {
        return !texts("SELECT 1 FROM %s WHERE %s %s".formatted(target.sql(), condition, dialect.firstRowOnly()))
                .isEmpty();
    }
}
