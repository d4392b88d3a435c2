package dev.zipper.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only MySQL and MariaDB can get wrong. {@code .ci/mariadb} runs it. */
class MariaDbTables {
    @Test
    void aTargetInAnotherDatabaseIsWrittenThereAndNotInTheUrls(@TempDir Path dir) throws SQLException {
        TestChains.sql("CREATE TABLE twin_hs (id varchar(9), v text, begindt date, enddt date)");
        try (TestService service =
                new TestService(dir, "tables: {twin: {key: id, target: zipper_历史.twin_hs, partitions: 1}}")) {
            service.cli()
                    .run("load", "twin", service.cli().file("2020-01-01.csv", "id,v\na,1"))
                    .exits(0);
        }
        assertThat(TestChains.sql("SELECT id FROM zipper_历史.twin_hs")).containsExactly("a");
        assertThat(TestChains.sql("SELECT id FROM twin_hs")).isEmpty();
    }

    @Test
    void someoneElsesEmptyTableGetsTheTypesAndCollationThatKeepValuesApart(@TempDir Path dir) throws SQLException {
        TestChains.sql(
                "CREATE TABLE given_hs (ID varchar(750), v char(2) NOT NULL) CHARSET latin1 COMMENT 'Bob''s \\\\'");
        try (TestService service = new TestService(dir, "tables: {given: {key: id, partitions: 1}}")) {
            service.cli()
                    .run("load", "given", service.cli().file("2020-01-01.csv", "id,v\na,张三丰 \nA,\na ,x"))
                    .exits(0);
            service.cli().run("verify", "given").exits(0);
        }
        assertThat(TestChains.sql("SELECT v FROM given_hs ORDER BY id")).containsExactly(null, "张三丰 ", "x");
    }

    @Test
    void aQueryIsLoadedWithItsTypes(@TempDir Path dir) throws SQLException {
        TestChains.sql(
                "CREATE TABLE source (id bigint unsigned, n tinyint(1), f float, d decimal(9,2), t datetime(6), y year)");
        TestChains.sql("CREATE TABLE zero (id int, d date)");
        TestChains.sql("INSERT IGNORE INTO zero VALUES (1, '0000-00-00')");
        TestChains.sql(
                "INSERT INTO source VALUES (18446744073709551615, 7, 1.2345679, 600, '2021-03-14 02:30:00.000001', 2020)");
        try (TestService service = new TestService(dir, "tables: {queried: {key: id, partitions: 1}}")) {
            service.cli()
                    .run(
                            "load",
                            "queried",
                            "--date=2020-01-01",
                            "--query=SELECT * FROM source",
                            "--from",
                            TestStack.shared().from())
                    .exits(0);
            assertThat(service.cli()
                            .run(
                                    "load",
                                    "queried",
                                    "--date=2020-01-02",
                                    "--query=SELECT * FROM zero",
                                    "--from",
                                    TestStack.shared().from())
                            .exits(2)
                            .err())
                    .contains("0000-00-00");
            assertThat(service.cli().run("chain", "queried", "--format=csv").lines())
                    .endsWith(
                            "18446744073709551615,7,1.2345679,600.00,2021-03-14T02:30:00.000001,2020,2020-01-01,2999-12-31");
        }
    }

    @Test
    void preparingAgainChangesNothing() throws SQLException {
        List<Column> columns = new ArrayList<>(List.of(
                TestChains.key("Id", ColumnType.of(Kind.TEXT)), TestChains.key("b", ColumnType.of(Kind.BYTES))));
        for (Kind kind : Kind.values()) {
            columns.add(TestChains.tracked(
                    "a_" + kind, new ColumnType(kind, kind.name().matches("DECIMAL|(LOCAL_)?TIME.*") ? 3 : 0, 0)));
        }
        WarehouseSettings settings = TestStack.shared().settings().warehouse();
        ChainTable chain = TestChains.chain(TestChains.shape("again_hs"), columns);
        new Warehouse(settings).prepare(chain, true);
        Dialect dialect = Dialect.of(settings);
        try (Connection connection = dialect.connect()) {
            Session session = new Session(connection, dialect);
            Target target = Target.of("again_hs", dialect);
            assertThat(new Extension(session, new Ddl(dialect, target, chain), StoredTable.read(session, target), true)
                            .plan())
                    .isEmpty();
        }
    }
}
