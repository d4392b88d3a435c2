package dev.zipper.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.column.ChainShape;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.protocol.Table;
import dev.zipper.setup.Setup;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Times the sink alone: it loads a table's whole chain topic into a new warehouse table, as after a first load. */
record Reload(ZipperStack stack, String name, Plan plan) {
    /** An empty database, whose user and password are {@code zipper}. */
    static final @Nullable String MARIADB_URL = System.getenv("MARIADB_URL");

    /** From {@code setup} until the sink has no lag. It leaves the table with a sink into PostgreSQL, or with none. */
    double seconds(Contestant who) throws SQLException {
        Settings own = stack.settings();
        TableSettings table = own.table(name);
        WarehouseSettings warehouse = who == Contestant.SINK_POSTGRES
                ? own.warehouse()
                : new WarehouseSettings(MARIADB_URL, "zipper", "zipper");
        Settings settings = new Settings(
                own.kafka(),
                own.registry(),
                own.connect(),
                warehouse,
                Set.of(),
                List.of(inWarehouse(table, warehouse)));
        long versions;
        try (Connection postgres = stack.connect()) {
            versions = count(postgres);
        }
        stack.sinks().remove(table);
        try (Connection database = DriverManager.getConnection(warehouse.url(), warehouse.credentials())) {
            Database.execute(database, "DROP TABLE IF EXISTS " + name + "_hs");
            plan.settle();
            long start = System.nanoTime();
            new Setup(settings).run();
            while (stack.sinks().status(table).lag() > 0) {
                stack.requireAlive();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
            }
            double seconds = Progress.secondsSince(start);
            Workload.check(who.toString(), 0, versions, count(database));
            if (who == Contestant.SINK_MARIADB) {
                stack.sinks().remove(table);
            }
            return seconds;
        }
    }

    private static TableSettings inWarehouse(TableSettings table, WarehouseSettings warehouse) {
        Table was = table.table();
        ChainShape shape = was.shape();
        return new TableSettings(
                new Table(
                        was.name(),
                        was.roles(),
                        new ChainShape(
                                shape.target(),
                                shape.beginColumn(),
                                shape.endColumn(),
                                shape.openEnd(),
                                false,
                                null,
                                null,
                                warehouse.database()),
                        was.rules()),
                table.topics(),
                table.partitions(),
                table.schema(),
                table.habits());
    }

    private long count(Connection database) throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM " + name + "_hs")) {
            count.next();
            return count.getLong(1);
        }
    }
}
