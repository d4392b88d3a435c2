package dev.zipper.warehouse;

import static dev.zipper.testing.TestChains.key;
import static dev.zipper.testing.TestChains.rows;
import static dev.zipper.testing.TestChains.tracked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.column.Database;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.row.ChainSchemas;
import dev.zipper.testing.TestChains;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Oracle's DDL and queries, on H2 in Oracle mode. What Oracle and its driver do differently is not seen here. */
class OracleOnH2Test {
    private static final ColumnType TEXT = ColumnType.of(Kind.TEXT);
    private static final Column ID = key("Id", TEXT);

    private final String url = "jdbc:h2:mem:%s;MODE=Oracle".formatted(UUID.randomUUID());
    private final Warehouse warehouse = new Warehouse(new Oracle(new WarehouseSettings(url, "etl", "pw")));
    private Connection connection;

    @BeforeEach
    void createUser() throws SQLException {
        connection = DriverManager.getConnection(url, "etl", "pw");
        run("CREATE SCHEMA etl", "SET SCHEMA etl");
    }

    @AfterEach
    void dropDatabase() throws SQLException {
        connection.close();
    }

    @Test
    void everyTypeIsMadeOnceAndReadBack() throws SQLException {
        ChainTable chain = chain(
                ID,
                tracked("level", ColumnType.of(Kind.BOOLEAN)),
                tracked("n", ColumnType.of(Kind.LONG)),
                tracked("余额", ColumnType.decimal(20, 2)),
                tracked("f", ColumnType.of(Kind.FLOAT)),
                tracked("d", ColumnType.of(Kind.DOUBLE)),
                tracked("raw", ColumnType.of(Kind.BYTES)),
                tracked("date", ColumnType.of(Kind.DATE)),
                tracked("t", new ColumnType(Kind.TIME, 6, 0)),
                tracked("at", new ColumnType(Kind.TIMESTAMP, 3, 0)),
                tracked("wide", ColumnType.decimal(40, 0)),
                tracked("Имя", TEXT));
        warehouse.prepare(chain, true);
        run("""
            INSERT INTO account_hs VALUES ('a ', 1, -9223372036854775808, 600, 0.1, 0.1, HEXTORAW('00ff'), DATE '0001-01-01', '02:30:00',
            TIMESTAMP '2021-03-14 02:30:00.999', '1', '', DATE '2020-01-01', DATE '2999-12-31')""");
        try (Connection other = DriverManager.getConnection(url, "etl", "pw")) {
            Ddl ddl = new Ddl(
                    new Oracle(new WarehouseSettings(url, "etl", "pw")),
                    new Target("ETL", "ACCOUNT_HS", "ETL.ACCOUNT_HS"),
                    chain);
            Session session = new Session(other, ddl.dialect());
            assertThat(new Extension(session, ddl, StoredTable.read(session, ddl.target()), true).plan())
                    .isEmpty();
        }
        assertThat(rows(warehouse, chain, ChainFilter.ALL))
                .containsExactly(Arrays.asList(
                        "a ",
                        "true",
                        "-9223372036854775808",
                        "600.00",
                        "0.1",
                        "0.1",
                        "\\x00ff",
                        "0001-01-01",
                        "02:30:00",
                        "2021-03-14T02:30:00.999Z",
                        "1",
                        null,
                        "2020-01-01",
                        "2999-12-31"));
        run("SELECT id, 余额, имя FROM account_hs");
    }

    @Test
    void columnsAreAddedAndWidenedAndVersionsAreFoundByKeyAndDate() throws SQLException {
        warehouse.prepare(
                chain(ID, tracked("n", ColumnType.of(Kind.INT)), tracked("later", ColumnType.of(Kind.NULL))), true);
        run("INSERT INTO account_hs VALUES ('a', 1, NULL, DATE '2020-01-01', DATE '2020-01-03')");
        ChainTable wide = chain(
                ID,
                tracked("n", ColumnType.decimal(22, 2)),
                tracked("later", ColumnType.of(Kind.INT)),
                tracked("added", TEXT));
        warehouse.prepare(wide, false);
        run("INSERT INTO account_hs VALUES ('A', 2.25, 7, DATE '2020-01-03', DATE '2999-12-31', 'x')");

        assertThat(rows(warehouse, wide, ChainFilter.CURRENT))
                .containsExactly(List.of("A", "2.25", "7", "x", "2020-01-03", "2999-12-31"));
        assertThat(rows(warehouse, wide, ChainFilter.on(LocalDate.parse("2020-01-02"))))
                .map(row -> row.get(1))
                .containsExactly("1.00");
        assertThat(rows(warehouse, wide, new ChainFilter(List.of("a"), null, false)))
                .hasSize(1);
        assertThat(warehouse.empty(wide.shape())).isTrue();
    }

    @Test
    void someoneElsesTableIsTakenOverOnlyWhileItIsEmpty() throws SQLException {
        run(
                "CREATE TABLE account_hs (id VARCHAR2(3) NOT NULL, note VARCHAR2(3) NOT NULL)",
                "INSERT INTO account_hs VALUES ('a', 'b')");
        ChainTable chain = chain(ID, tracked("note", TEXT));
        assertThatThrownBy(() -> warehouse.prepare(chain, true)).hasMessageContaining("ETL.ACCOUNT_HS must be empty");
        assertThat(warehouse.empty(chain.shape())).isFalse();

        run("DELETE FROM account_hs");
        warehouse.prepare(chain, true);
        String insert = "INSERT INTO account_hs VALUES ('longer', NULL, DATE '2020-01-01', DATE '2999-12-31')";
        run(insert);
        assertThatThrownBy(() -> run(insert)).hasMessageContaining("primary key");
        assertThat(warehouse.empty(chain.shape())).isTrue();
    }

    /** Debezium's sink quotes the name that the chain's schema gives it. */
    @Test
    void theChainNamesTheColumnsAsTheTableHasThem() {
        assertThat(ChainSchemas.key(chain(ID)).getFields())
                .map(field -> field.schema().getObjectProp("connect.parameters"))
                .containsExactly(
                        Map.of("__debezium.source.column.name", "ID"),
                        Map.of("__debezium.source.column.name", "BEGINDT"));
    }

    private static ChainTable chain(Column... columns) {
        return TestChains.chain(
                new ChainShape(
                        "account_hs",
                        "begindt",
                        "enddt",
                        LocalDate.parse("2999-12-31"),
                        false,
                        null,
                        null,
                        Database.ORACLE),
                List.of(columns));
    }

    private void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
