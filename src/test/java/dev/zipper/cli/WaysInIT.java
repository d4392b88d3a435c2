package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import dev.zipper.testing.TypedFiles;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of every format and form, and queries, through the commands to the warehouse. */
class WaysInIT {
    private static final String CLEAN =
            "id,full name,balance,opened,seen,rate,active\n001,张三,1234.50,2020-03-23,2020-03-23 09:30:00,0.1,true\n002,\"Lee, J\",,,,,\n";
    private static final String VALUES = """
            SELECT * FROM (VALUES ('001', '张三', 1234.5, DATE '2020-03-23', TIMESTAMP '2020-03-23 09:30:00', 0.1::float8, true),
              ('002', 'Lee, J', NULL, NULL, NULL, NULL, NULL)) t(id, "Full Name", balance, opened, seen, rate, active)""";

    private static Path dir;
    private static TestService service;
    private static Cli cli;

    @BeforeAll
    static void start(@TempDir Path folder) {
        dir = folder;
        Cli drafting = new Cli(dir, "");
        drafting.run("init", "ways", drafting.file("clean.csv", CLEAN), "--key", "id")
                .exits(0);
        service = new TestService(dir, """
                tables:
                  ways: {key: id, schema: schemas/ways.avsc, encoding: GBK, date-order: day-first}
                  ways_typed: {key: id, date-column: day}
                """);
        cli = service.cli();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void theSameTableInEveryFormatAndFormOpensNoVersion() throws Exception {
        Charset gbk = Charset.forName("GBK");
        Path in = Files.createDirectories(dir.resolve("in"));
        List<byte[]> forms = List.of(
                CLEAN.getBytes(gbk),
                ("\uFEFF" + CLEAN).getBytes(UTF_8),
                ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE),
                "Accounts\n\nACTIVE; Rate ;Seen;OPENED;Balance;Full Name;ID\n\nY;.1;2020/3/23 9:30;20200323;1234.5;张三;001\n;;;;;;\n;;;;;Lee, J;002\n"
                        .getBytes(gbk),
                CLEAN.replace(',', '\t')
                        .replace("\"Lee\t J\"", "Lee, J")
                        .replace("2020-03-23", "23.03.2020")
                        .getBytes(gbk));
        for (int i = 0; i < forms.size(); i++) {
            Files.write(in.resolve("ways_2016110" + (i + 1) + ".csv"), forms.get(i));
        }
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(in.resolve("ways-2016-11-06.csv.gz")))) {
            gzip.write(forms.getFirst());
        }
        TypedFiles.parquet(in.resolve("dt=2016-11-07/part-0.parquet"), VALUES + " WHERE id = '001'", "");
        TypedFiles.parquet(in.resolve("dt=2016-11-07/part-1.parquet"), VALUES + " WHERE id = '002'", "");
        TypedFiles.orc(
                in.resolve("dt=20161108/000000_0"),
                "struct<id:string,full_name:string,balance:decimal(10,4),opened:date,seen:timestamp,rate:float,active:boolean>",
                CompressionKind.ZLIB,
                List.of("001", "张三", "1234.5", "2020-03-23", "2020-03-23T09:30:00", "0.1", "1"),
                Arrays.asList("002", "Lee, J", null, null, null, null, null));
        TypedFiles.avro(
                in.resolve("ways-2016-11-09.avro"),
                """
                {'type': 'record', 'name': 'R', 'fields': [{'name': 'ID', 'type': 'string'}, {'name': 'full_name', 'type': 'string'},
                  {'name': 'balance', 'type': ['double', 'null']}, {'name': 'opened', 'type': ['null', {'type': 'int', 'logicalType': 'date'}]},
                  {'name': 'seen', 'type': ['null', {'type': 'long', 'logicalType': 'local-timestamp-millis'}]},
                  {'name': 'rate', 'type': ['null', 'double']}, {'name': 'active', 'type': ['null', 'boolean']}]}""",
                "snappy",
                "{'ID': '001', 'full_name': '张三', 'balance': {'double': 1234.5}, 'opened': {'int': 18344}, 'seen': {'long': 1584955800000}, 'rate': {'double': 0.1}, 'active': {'boolean': true}}",
                "{'ID': '002', 'full_name': 'Lee, J', 'balance': null, 'opened': null, 'seen': null, 'rate': null, 'active': null}");

        List<String> loaded =
                new ArrayList<>(cli.run("load", "ways", in.toString()).exits(0).lines());
        loaded.addAll(cli.run(
                        "load",
                        "ways",
                        "--date",
                        "2016-11-10",
                        "--from",
                        TestStack.shared().from(),
                        "--query",
                        VALUES)
                .exits(0)
                .lines());

        assertThat(loaded.subList(1, loaded.size()))
                .hasSize(9)
                .allMatch(line -> line.endsWith("loaded: 2 rows, 0 versions opened, 0 closed"));
        assertThat(query("SELECT * FROM ways_hs ORDER BY id"))
                .containsExactly(
                        "001 张三 1234.50 2020-03-23 2020-03-23 09:30:00 0.1 t 2016-11-01 2999-12-31",
                        "002 Lee, J null null null null null 2016-11-01 2999-12-31");
    }

    @Test
    void aQueryKeepsItsTypesAndIsVerified() throws Exception {
        String sql = """
                SELECT 1::int2 AS id, DATE '2016-11-01' + n AS day, 9007199254740993 AS big, -1.50::numeric(5,2) AS fixed, 1e-30::numeric AS free,
                  0.1::real AS single, 'NaN'::float8 AS nan, ''::text AS empty, '\\x00ff'::bytea AS bytes, DATE '0001-01-01' AS early,
                  TIME '09:30:00.000001' AS clock, TIMESTAMPTZ '1900-01-01 08:00:00.5+08' AS instant, '{"a": 1}'::jsonb ? 'a' AS flag,
                  12.34::money AS cash, NULL::bool AS unknown
                FROM generate_series(0, 1) n;""";

        assertThat(load(sql).exits(0).lines()).hasSize(2);

        assertThat(cli.run("chain", "ways_typed", "--format", "json").exits(0).lines())
                .element(1)
                .isEqualTo("""
                  {"id":1,"big":9007199254740993,"fixed":-1.50,"free":0.000000000000000000000000000001,"single":0.1,"nan":"NaN","empty":"",\
                "bytes":"\\\\x00ff","early":"0001-01-01","clock":"09:30:00.000001","instant":"1900-01-01T00:00:00.5Z","flag":true,\
                "cash":"$12.34","unknown":null,"begindt":"2016-11-01","enddt":"2999-12-31"}""");
        cli.run("verify", "ways_typed").exits(0);
    }

    @Test
    void aQueryThatFailsHalfWayGetsNoManifest() {
        Cli.Result failed =
                load("SELECT 1 / (n - 5000) + n AS id, DATE '2015-01-01' AS day FROM generate_series(1, 9000) n")
                        .exits(1);

        assertThat(failed.err()).contains("division by zero");
        assertThat(load("SELECT 1 AS id, 'infinity'::date AS day").exits(2).err())
                .contains("row 1, column 'day'", "infinity");
        assertThat(load("SELECT FROM nowhere").exits(2).err()).contains("nowhere");
        assertThat(load("CREATE TABLE ways_written (id int)").exits(1).err()).contains("read-only");
        assertThat(cli.run("status", "ways_typed", "--json").lines())
                .filteredOn(line -> line.contains("2015-01-01"))
                .noneMatch(line -> line.contains("loaded"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s?user=zipper&password=hunter2",
                "%s?password=hunter2%%zz",
                "jdbc:nothing:me/hunter2@db",
                "jdbc:mysql://me:hunter2@127.0.0.1/db"
            })
    void noMessageShowsAPassword(String url) {
        Cli.Result result = cli.run(
                "load",
                "ways_typed",
                "--from",
                url.formatted(service.settings().warehouse().url()),
                "--query",
                "SELECT 1");

        assertThat(result.status()).isIn(1, 2);
        assertThat(result.out() + result.err()).contains("--from").doesNotContain("hunter2");
    }

    private static Cli.Result load(String sql) {
        return cli.run("load", "ways_typed", "--from", TestStack.shared().from(), "--query", sql);
    }
}
