package dev.zipper.warehouse;

import static dev.zipper.testing.TestService.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.zipper.client.ChainColumns;
import dev.zipper.column.Database;
import dev.zipper.config.Settings;
import dev.zipper.testing.Cli;
import dev.zipper.testing.EveryType;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TypedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What must hold in every warehouse, through the commands and the real sink. It runs on the embedded PostgreSQL, or on
 * the empty database that {@link TestStack} is given.
 */
@Tag("east")
@Tag("west")
class AnyWarehouseIT {
    private static final String OPEN = "2999-12-31";
    private static TestService service;
    private static Cli cli;
    private static Database database;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path dir) throws IOException {
        Files.writeString(dir.resolve("every.avsc"), EveryType.schema());
        service = new TestService(dir, """
            tables:
              any_account: {key: acid, schema: "%1$s/account.avsc", date-column: curdt, current-column: now, partitions: 1}
              any_balance: {key: ID, schema: "%1$s/balance.avsc", track: BAL, missing: keep, begin-column: START_DT,
                            end-column: END_DT, open-end: 2999-01-01, partitions: 1}
              any_status: {key: 账户ID, schema: "%1$s/status.avsc", date-column: 数据日期, target: 状态_HS, partitions: 1}
              any_types: {key: ID, schema: every.avsc, partitions: 1}
              any_typed_keys: {key: [ID, order, START_DT, 账户ID, Имя, _1st, Größe, blob, date, time6, at6, local], schema: every.avsc, partitions: 1}
              any_keys: {key: id, partitions: 2}
              any_growth: {key: id, partitions: 1}
              any_limits: {key: id, partitions: 1}
            """.formatted(Path.of("schemas").toAbsolutePath()));
        cli = service.cli();
        database = service.settings().warehouse().database();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void accountsWithALateDateAndARetraction() throws SQLException {
        load("any_account", "2016-11-01", "acid,balance\nA,4439\nB,1287\nC,8888");
        load("any_account", "2016-11-03", "acid,balance\nA,8234\nB,1287");
        load("any_account", "2016-11-02", "acid,balance\nA,8234\nB,1287\nC,8888");
        assertThat(chain("any_account"))
                .containsExactly(
                        "A,4439,2016-11-01,2016-11-02,false",
                        "A,8234,2016-11-02,2999-12-31,true",
                        "B,1287,2016-11-01,2999-12-31,true",
                        "C,8888,2016-11-01,2016-11-03,false");
        assertThat(
                        query(
                                "SELECT acid, balance FROM any_account_hs WHERE begindt <= DATE '2016-11-02' AND enddt > DATE '2016-11-02'"))
                .containsExactlyInAnyOrder("A 8234", "B 1287", "C 8888");

        cli.run("retract", "any_account", "--date", "2016-11-02").exits(0);
        assertThat(chain("any_account", "--key", "A"))
                .containsExactly("A,4439,2016-11-01,2016-11-03,false", "A,8234,2016-11-03,2999-12-31,true");
        assertThat(chain("any_account", "--as-of", "2016-11-02")).hasSize(3);
        assertThat(chain("any_account", "--current")).hasSize(2);

        TestChains.sql("UPDATE any_account_hs SET balance = 1 WHERE acid = 'B'");
        assertThat(cli.run("verify", "any_account").exits(1).out()).contains("altered rows: 1");
        cli.run("verify", "any_account", "--repair").exits(0);
        cli.run("reset", "any_account", "--yes").exits(0);
        assertThat(chain("any_account")).isEmpty();
    }

    @Test
    void balances() {
        load("any_balance", "2020-03-23", "ID,NAME,BAL\n1,张三,600\n2,李四,700");
        load("any_balance", "2020-03-24", "ID,NAME,BAL\n1,张三,600\n2,李四,2700\n3,王五,1000");
        load("any_balance", "2020-03-25", "ID,NAME,BAL\n1,张叁,600\n3,王五,1000");
        assertThat(chain("any_balance"))
                .containsExactly(
                        "1,张三,600.00,2020-03-23,2999-01-01",
                        "2,李四,700.00,2020-03-23,2020-03-24",
                        "2,李四,2700.00,2020-03-24,2999-01-01",
                        "3,王五,1000.00,2020-03-24,2999-01-01");
    }

    @Test
    void statusUnderChineseNames() throws SQLException {
        cli.run(
                        "load",
                        "any_status",
                        cli.file(
                                "status.csv",
                                "账户ID,用户,状态,数据日期\n001,张三,1,2008-06-27\n001,张三,1,2010-02-22\n001,张三,0,2010-02-23\n001,张三,0,2010-02-26\n"))
                .exits(0);
        assertThat(chain("any_status"))
                .containsExactly("001,张三,1,2008-06-27,2010-02-23", "001,张三,0,2010-02-23,2999-12-31");
        assertThat(query("SELECT 账户ID, 用户 FROM 状态_HS WHERE 状态 = 0")).containsExactly("001 张三");
    }

    @Test
    void everyTypeKeepsItsValue() throws SQLException {
        load("any_types", "2020-01-01", EveryType.csv());
        assertThat(versions("any_types")).map(EveryType::withoutDates).isEqualTo(EveryType.rows());
        assertThat(
                        query(
                                "SELECT ID FROM any_types_hs WHERE START_DT > 0 AND 账户ID < 1 AND Имя < 0 AND Größe IS NOT NULL"))
                .containsExactly("k2");
        cli.run("verify", "any_types").exits(0);
    }

    @Test
    void aKeyOfAnyTypeIsFoundDeletedAndRepaired() throws SQLException {
        String csv = EveryType.csv().replaceAll("k4,.*\n", "");
        load("any_typed_keys", "2020-01-02", csv);
        load("any_typed_keys", "2020-01-01", csv);
        assertThat(versions("any_typed_keys"))
                .hasSize(3)
                .allSatisfy(row -> assertThat(row).endsWith("2020-01-01", OPEN));
        assertThat(chain("any_typed_keys", "--key=k3", "--key=true", "--key=9007199254740993", "--key=1.2345679"))
                .hasSize(1);
        TestChains.sql("DELETE FROM any_typed_keys_hs");
        cli.run("verify", "any_typed_keys", "--repair").exits(0);
        assertThat(versions("any_typed_keys")).hasSize(3);
    }

    @Test
    void keysThatDifferInCaseSpacesOrAccentsStayApart() {
        load("any_keys", "2020-01-01", "id,v\na,1\nA,2\na ,3\ná,4\n😀,5\n😁,6");
        load("any_keys", "2020-01-03", "id,v\na,1\nA,2\na ,7\ná,4\n😀,5\n😁,6");
        assertThat(chain("any_keys", "--key", "a")).containsExactly("a,1,2020-01-01," + OPEN);
        cli.run("retract", "any_keys", "--date", "2020-01-03").exits(0);
        assertThat(versions("any_keys"))
                .map(row -> row.get(0) + row.get(1))
                .containsExactlyInAnyOrder("a1", "A2", "a 3", "á4", "😀5", "😁6");
        cli.run("verify", "any_keys").exits(0);
    }

    @Test
    void columnsAreAddedAndWidened() throws IOException {
        loadAvro(
                        "any_growth",
                        "2020-01-01",
                        "{'name':'id','type':'int'},{'name':'n','type':'int'},{'name':'later','type':'null'}",
                        "{'id':1,'n':5,'later':null}")
                .exits(0);
        loadAvro(
                        "any_growth",
                        "2020-01-02",
                        "{'name':'id','type':'long'},{'name':'n','type':'long'},{'name':'later','type':'int'},{'name':'Added','type':'string'},{'name':'list','type':{'type':'array','items':'int'}}",
                        "{'id':1,'n':5000000000,'later':7,'Added':'','list':[1,2]}")
                .exits(0);
        assertThat(chain("any_growth"))
                .containsExactly(
                        "1,5,,,,2020-01-01,2020-01-02",
                        "1,5000000000,7,%s,\"[1,2]\",2020-01-02,%s"
                                .formatted(database == Database.ORACLE ? "" : "\"\"", OPEN));
        cli.run("verify", "any_growth").exits(0);
    }

    @Test
    void aValueThatTheWarehouseLacksHoldsItsSnapshotAndNeverReachesTheSink() throws IOException {
        String fields = "{'name':'id','type':'string'},{'name':'x','type':'double'}";
        Cli.Result nan = loadAvro("any_limits", "2020-01-01", fields, "{'id':'a','x':'NaN'}");
        Cli.Result longKey = loadAvro(
                "any_limits", "2020-01-02", fields, "{'id':'a','x':1}", "{'id':'%s','x':1}".formatted("名".repeat(251)));
        loadAvro("any_limits", "2020-01-03", fields, "{'id':'a','x':1}", "{'id':'%s','x':1}".formatted("k".repeat(750)))
                .exits(0);
        if (database == Database.MYSQL) {
            assertThat(nan.exits(3).out()).contains("rejects", "NaN, which MySQL cannot store");
            assertThat(longKey.exits(3).out()).contains("753 bytes");
        }
        assertThat(chain("any_limits", "--as-of", "2020-01-01"))
                .isEqualTo(database == Database.MYSQL ? List.of() : List.of("a,NaN,2020-01-01,2020-01-02"));
        cli.run("verify", "any_limits").exits(0);
    }

    private static void load(String table, String date, String csv) {
        cli.run("load", table, cli.file(table + ".csv", csv), "--date", date).exits(0);
    }

    private Cli.Result loadAvro(String table, String date, String fields, String... rows) throws IOException {
        return cli.run(
                "load",
                table,
                TypedFiles.avro(
                                dir.resolve(date + ".avro"),
                                "{'type':'record','name':'R','fields':[%s]}".formatted(fields),
                                "null",
                                rows)
                        .toString());
    }

    private static List<String> chain(String table, String... options) {
        return cli.run(ObjectArrays.concat(new String[] {"chain", table, "--format=csv"}, options, String.class))
                .exits(0)
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    private static List<List<String>> versions(String table) {
        Settings settings = service.settings();
        return TestChains.rows(
                new Warehouse(settings.warehouse()),
                ChainColumns.read(settings, settings.table(table)).orElseThrow(),
                ChainFilter.ALL);
    }
}
