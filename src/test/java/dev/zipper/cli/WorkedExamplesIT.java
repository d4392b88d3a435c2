package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import dev.zipper.testing.TestService;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three worked examples, from files through the commands to unquoted SQL. */
class WorkedExamplesIT {
    private static TestService service;
    private static Cli cli;

    @BeforeAll
    static void start(@TempDir Path dir) {
        service = new TestService(dir, """
                tables:
                  worked_account:
                    key: [acid]
                    schema: "%1$s/account.avsc"
                    date-column: curdt
                    target: worked.account_hs
                  worked_balance:
                    key: [ID]
                    schema: "%1$s/balance.avsc"
                    track: [BAL]
                    missing: keep
                    begin-column: START_DT
                    end-column: END_DT
                    open-end: 2999-01-01
                  worked_status:
                    key: [账户ID]
                    schema: "%1$s/status.avsc"
                    date-column: 数据日期
                """.formatted(Path.of("schemas").toAbsolutePath()));
        cli = service.cli();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void accountsOpenChangeAndClose() throws Exception {
        assertThat(cli.run("chain", "worked_account", "--format", "csv")
                        .exits(0)
                        .lines())
                .containsExactly("acid,balance,begindt,enddt");

        Cli.Result load = cli.run("load", "worked_account", "src/main/resources/demo/accounts.csv");

        assertThat(load.exits(0).lines())
                .containsExactly(
                        "worked_account 2016-11-01 loaded: 3 rows, 3 versions opened, 0 closed",
                        "worked_account 2016-11-02 loaded: 3 rows, 1 version opened, 1 closed",
                        "worked_account 2016-11-03 loaded: 2 rows, 0 versions opened, 1 closed");
        assertThat(query("SELECT acid, balance, begindt, enddt FROM worked.account_hs ORDER BY acid, begindt"))
                .containsExactly(
                        "A 4439 2016-11-01 2016-11-02",
                        "A 8234 2016-11-02 2999-12-31",
                        "B 1287 2016-11-01 2999-12-31",
                        "C 8888 2016-11-01 2016-11-03");
        assertThat(cli.run(
                                "chain",
                                "worked_account",
                                "--as-of",
                                "2016-11-02",
                                "--key",
                                "C",
                                "--key",
                                "A",
                                "--format",
                                "csv")
                        .exits(0)
                        .lines())
                .containsExactly(
                        "acid,balance,begindt,enddt", "C,8888,2016-11-01,2016-11-03", "A,8234,2016-11-02,2999-12-31");
        assertThat(cli.run("chain", "worked_account", "--current", "--format", "json")
                        .exits(0)
                        .lines())
                .containsExactly(
                        "[",
                        "  {\"acid\":\"A\",\"balance\":8234,\"begindt\":\"2016-11-02\",\"enddt\":\"2999-12-31\"},",
                        "  {\"acid\":\"B\",\"balance\":1287,\"begindt\":\"2016-11-01\",\"enddt\":\"2999-12-31\"}",
                        "]");
    }

    @Test
    void balancesTrackOneColumnAndKeepMissingKeys() throws Exception {
        cli.run(
                        "load",
                        "worked_balance",
                        cli.file("balance_20200325.csv", "ID,NAME,BAL\n1,张叁,600\n3,王五,1000\n"),
                        cli.file("balance_20200323.csv", "ID,NAME,BAL\n1,张三,600\n2,李四,700\n"),
                        cli.file("balance_20200324.csv", "ID,NAME,BAL\n1,张三,600\n2,李四,2700\n3,王五,1000\n"))
                .exits(0);

        assertThat(query("SELECT ID, NAME, BAL, START_DT, END_DT FROM worked_balance_hs ORDER BY ID, START_DT"))
                .containsExactly(
                        "1 张三 600.00 2020-03-23 2999-01-01",
                        "2 李四 700.00 2020-03-23 2020-03-24",
                        "2 李四 2700.00 2020-03-24 2999-01-01",
                        "3 王五 1000.00 2020-03-24 2999-01-01");
        assertThat(cli.run("chain", "worked_balance", "--key", "2").exits(0).lines())
                .containsExactly(
                        "ID  NAME      BAL  START_DT    END_DT",
                        "--  ----  -------  ----------  ----------",
                        "2   李四   700.00  2020-03-23  2020-03-24",
                        "2   李四  2700.00  2020-03-24  2999-01-01");
    }

    @Test
    void sixHundredDaysOfOneStatusBecomeTwoVersions() throws Exception {
        LocalDate change = LocalDate.of(2010, 2, 23);
        String rows = LocalDate.of(2008, 6, 27)
                .datesUntil(LocalDate.of(2010, 2, 27))
                .map(date -> "001,张三,%d,%s\n".formatted(date.isBefore(change) ? 1 : 0, date))
                .collect(joining("", "账户ID,用户,状态,数据日期\n", ""));

        assertThat(cli.run("load", "worked_status", cli.file("status.csv", rows))
                        .exits(0)
                        .lines())
                .hasSize(610);

        assertThat(query("SELECT 账户ID, 用户, 状态, begindt, enddt FROM worked_status_hs ORDER BY begindt"))
                .containsExactly("001 张三 1 2008-06-27 2010-02-23", "001 张三 0 2010-02-23 2999-12-31");
        assertThat(cli.run("status", "worked_status").exits(0).out())
                .contains("2010-02-26", "600 earlier snapshots")
                .doesNotContain("2008-06-27");
        assertThat(cli.run("status", "worked_status", "--all").exits(0).out()).contains("2008-06-27");
    }
}
