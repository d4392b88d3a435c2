package dev.zipper.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.sink.Sinks;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Reads the warehouse table with plain SQL, and holds it against what is expected. */
record Referee(Site site) {
    void check(List<String> versions) throws SQLException {
        Multiset<String> expected = HashMultiset.create(versions);
        Multiset<String> found = HashMultiset.create();
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT concat_ws('|', k, v, begindt, enddt) FROM t_hs")) {
            while (rows.next()) {
                found.add(rows.getString(1));
            }
        }
        Multiset<String> missing = Multisets.difference(expected, found);
        Multiset<String> wrong = Multisets.difference(found, expected);
        assertThat(missing.size() + wrong.size())
                .as(
                        "Of %d versions, %d are missing, such as %s, and %d are wrong or doubled, such as %s",
                        expected.size(), missing.size(), sample(missing), wrong.size(), sample(wrong))
                .isZero();
    }

    /** Empties the table, and has the sink read the chain from its start. */
    void reload(Sinks sinks) throws SQLException {
        sinks.remove(site.table());
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("TRUNCATE t_hs");
        }
        sinks.ensure(site.table());
    }

    private static List<String> sample(Multiset<String> versions) {
        return versions.stream().sorted().limit(5).toList();
    }

    private Connection connect() throws SQLException {
        WarehouseSettings warehouse = site.settings.warehouse();
        return DriverManager.getConnection(warehouse.url(), warehouse.user(), warehouse.password());
    }
}
