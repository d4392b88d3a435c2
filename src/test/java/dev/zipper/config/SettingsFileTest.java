package dev.zipper.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import dev.zipper.row.DateOrder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    @TempDir
    Path dir;

    @Test
    void aKeyAloneGivesTheDefaultsAndTheLocalAddresses() {
        Settings settings = parse("tables: {account: {key: acid}}");

        assertThat(settings.omitted()).containsExactlyInAnyOrder(Settings.Section.values());
        assertThat(settings.kafka()).isEqualTo(Map.of("bootstrap.servers", "127.0.0.1:19092"));
        assertThat(settings.registry()).isEqualTo(Map.of("schema.registry.url", "http://127.0.0.1:18081"));
        assertThat(settings.connect().url()).isEqualTo("http://127.0.0.1:18083");
        assertThat(settings.warehouse())
                .isEqualTo(new WarehouseSettings("jdbc:postgresql://127.0.0.1:15432/zipper", "zipper", "zipper"));
        Table table =
                new Table("account", Roles.keyedBy(List.of("acid")), ChainShape.defaults("account"), Rules.DEFAULTS);
        assertThat(settings.tables())
                .containsExactly(
                        new TableSettings(table, new Topics("account", "account.snapshots"), 4, null, Habits.NONE));
        assertThat(parse("# nothing yet").tables()).isEmpty();
    }

    @Test
    void readsEveryTableSetting() {
        TableSettings table = parse("""
                tables:
                  t:
                    key: [a, b]
                    date-column: day
                    date-zone: Asia/Shanghai
                    topic: upstream.t
                    partitions: 12
                    target: dw.t_history
                    begin-column: START_DT
                    end-column: END_DT
                    open-end: 2999-01-01
                    interval: closed
                    current-column: is_current
                    version-id-column: version_id
                    track: [c]
                    ignore: [d]
                    overwrite: [e]
                    drop: [f]
                    kind: delta
                    missing: keep
                    deleted-column: gone
                    latest-by: e
                    max-missing: 2.5%
                    max-rejects: 10
                    abandon-after: 12h
                    seal-after: 30m
                    encoding: GBK
                """).table("t");

        Roles roles = new Roles(
                List.of("a", "b"),
                List.of("c"),
                List.of("d"),
                List.of("e"),
                List.of("f"),
                "day",
                ZoneId.of("Asia/Shanghai"),
                "gone",
                "e");
        ChainShape shape = new ChainShape(
                "dw.t_history",
                "START_DT",
                "END_DT",
                LocalDate.of(2999, 1, 1),
                true,
                "is_current",
                "version_id",
                Database.POSTGRESQL);
        Rules rules = new Rules(SnapshotKind.DELTA, true, 0.025, 10, Duration.ofHours(12), Duration.ofMinutes(30));
        assertThat(table)
                .isEqualTo(new TableSettings(
                        new Table("t", roles, shape, rules),
                        new Topics("t", "upstream.t"),
                        12,
                        null,
                        new Habits(Charset.forName("GBK"), DateOrder.UNKNOWN, null, null)));
    }

    @Test
    void readsTheServicesAndFillsInSecretsOnce() throws IOException {
        Files.writeString(dir.resolve("token"), "t$1\\${env:PASSWORD}\r\n");
        Settings settings = parse("""
                kafka: {bootstrap.servers: ["a:9092", "b:9092"], linger.ms: 010, my.plugin.option: no}
                registry: {schema.registry.url: "https://r", bearer.auth.token: "<${file:token}>"}
                connect: {url: "http://c:8083", sink: Confluent}
                warehouse: {url: "jdbc:postgresql://db/dw", user: none, password: "${env:PASSWORD}"}
                """);

        assertThat(settings.omitted()).isEmpty();
        assertThat(settings.kafka())
                .isEqualTo(Map.of("bootstrap.servers", "a:9092,b:9092", "linger.ms", "010", "my.plugin.option", "no"));
        assertThat(settings.registry()).containsEntry("bearer.auth.token", "<t$1\\${env:PASSWORD}>");
        assertThat(settings.connect()).isEqualTo(new ConnectSettings("http://c:8083", ConnectSettings.Sink.CONFLUENT));
        assertThat(settings.warehouse()).isEqualTo(new WarehouseSettings("jdbc:postgresql://db/dw", "none", "hunter2"));
    }

    @Test
    void noWarehouseIsNotTheLocalOne() {
        Settings settings = parse("warehouse: none");

        assertThat(settings.warehouse()).isNull();
        assertThat(settings.omitted()).doesNotContain(Settings.Section.WAREHOUSE);
    }

    @Test
    void takesEveryStreamsProperty() {
        String properties = StreamsConfig.configDef().names().stream()
                .map(name -> "  " + name + ": a:1\n")
                .collect(Collectors.joining());

        assertThat(parse("kafka:\n" + properties).kafka())
                .containsOnlyKeys(StreamsConfig.configDef().names());
    }

    @Test
    void namesStayTextWhateverYamlWouldMakeOfThem() {
        Table table = parse("tables: {007: {key: [no, on, 001, null, 1e3], drop: 'none', current-column: none}}")
                .table("007")
                .table();

        assertThat(table.roles().key()).containsExactly("no", "on", "001", "null", "1e3");
        assertThat(table.roles().drop()).containsExactly("none");
        assertThat(table.shape().currentColumn()).isNull();
    }

    @Test
    void tablesShareSettingsThroughAnchors() {
        Settings settings = parse("""
                tables:
                  a: &usual {key: id, missing: keep}
                  b: {<<: *usual, key: code}
                """);

        assertThat(settings.table("b").table().roles().key()).containsExactly("code");
        assertThat(settings.table("b").table().rules().keepMissing()).isTrue();
    }

    @Test
    void reportsAllProblemsTogetherByLine() {
        assertThat(refusal("""
                tables:
                  a:
                    key: id
                    trak: [x]
                    partitions: many
                    key: code
                  b: {target: a_hs}
                warehose: none
                """).lines())
                .containsExactly(
                        "zipper.yaml has 6 problems:",
                        "  line 4, tables.a.trak: There is no such setting. Did you mean 'track'?",
                        "  line 5, tables.a.partitions: Expected a whole number from 1 to 9999, and found 'many'.",
                        "  line 6, tables.a.key: This is given twice. Keep one.",
                        "  line 7, tables.b: 'key' is missing. Add it, as in key: [id]",
                        "  line 7, tables.b.target: Table 'a' also writes to 'a_hs'. Give each table its own 'target'.",
                        "  line 8, warehose: There is no such setting. Did you mean 'warehouse'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: []                                        | at least one column
            key: [id, ID]                                  | 'ID' is named twice
            key: id, ignore: ID                            | also named by 'key'
            key: id, track: [id]                           | also named by 'key'
            key: id, date-column: id                       | also named by 'key'
            key: id, track: a b, drop: A_B                 | also named by 'track'
            key: id, ignore: a, overwrite: a               | also named by 'ignore'
            key: id, track: a, latest-by: a                | also named by 'track'
            key: id, overwrite: a, deleted-column: a       | also named by 'overwrite'
            key: id, date-column: a, deleted-column: a     | also named by 'date-column'
            key: id, date-zone: UTC                        | 'date-column', and there is none
            key: id, date-column: d, date-zone: Beijing    | a time zone such as
            key: id, current-column: EndDt                 | from 'end-column' and from 'current-column'
            key: begindt                                   | from 'key' and from 'begin-column'
            key: id, seal-after: 7d                        | shorter than 'abandon-after'
            key: id, abandon-after: 7                      | with its unit
            key: id, max-missing: 0.25                     | a percentage
            key: id, max-missing: 101%                     | a percentage
            key: id, max-rejects: -1                       | 0 or more
            key: id, open-end: 2999-02-30                  | a date such as
            key: id, interval: open                        | half-open or closed
            key: id, target: a.b.c                         | schema.table
            key: id, target: [a]                           | found a list
            key: id, topic: 账户                           | a topic's name
            key: id, topic: t_chain                        | the same as 't.chain'
            key: id, encoding: ansi                        | an encoding such as
            key: id, schema: absent.avsc                   | schema: This names no readable
            key: id, target: "${env:UNSET}"                | UNSET is not set
            key: id, target: "${file:absent}"              | ${file:absent} names no
            key: id, target: "${PASSWORD}"                 | neither prefix
            """)
    void refusesATableWith(String settings, String cause) {
        assertThat(refusal("tables: {t: {" + settings + "}}"))
                .startsWith("zipper.yaml, line 1, tables.t")
                .contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "latest-by: a, drop: a",
                "latest-by: a, date-column: a",
                "deleted-column: a, drop: a",
                "date-column: begindt, ignore: begindt"
            })
    void allowsRolesThatAgree(String settings) {
        assertThat(parse("tables: {t: {key: id, " + settings + "}}").tables()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables: {账户: {key: id}}                                     | 'target' can keep this name
            tables: {a: {key: id, topic: x}, b: {key: id, topic: x}}      | the same as 'x' of table 'a'
            tables: {a.b: {key: id, target: x}, a_b: {key: id}}           | the same as 'a.b.control'
            tables: [a]                                                   | found a list
            kafka: {client.id: x}                                         | 'bootstrap.servers' is missing
            kafka: {bootstrap.servers: broker}                            | host:port
            kafka: {bootstrap.servers: a:1,b:2}                           | holds a comma
            kafka: {bootstrap.servers: a:1, security_protocl: SSL}        | Did you mean 'security.protocol'?
            connect: {url: "http://c", snik: confluent}                   | Did you mean 'sink'?
            """)
    void refusesAFileWith(String yaml, String cause) {
        assertThat(refusal(yaml)).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "warehouse: {url: 'jdbc:x', password: *hunter2}",
                "warehouse: {url: 'jdbc:x', password: !hunter2 }",
                "warehouse: {url: 'jdbc:x', password: &hunter2 }",
                "warehouse: {url: 'jdbc:x', password: a,hunter2}",
                "warehouse: {url: 'jdbc:x', password:hunter2}",
                "warehouse: {url: 'jdbc:x', password: \"hunter2}",
                "warehouse: {url: 'postgres://u:hunter2@db'}",
                "warehouse: 'jdbc:postgresql://db?password=hunter2'",
                "registry: {schema.registry.url: 'u:hunter2@registry'}",
                "tables: {t: {key: id, partitions: '${env:PASSWORD}'}}",
                "tables: {t: {key: id, schema: '${env:PASSWORD}'}}",
                "hunter2"
            })
    void neverQuotesASecret(String yaml) {
        assertThat(refusal(yaml)).contains("line 1").doesNotContain("hunter2");
    }

    @Test
    void findsASchemaBesideTheFile() throws IOException {
        Files.writeString(dir.resolve("t.avsc"), "\uFEFF" + schema("\"long\""));
        Path file = Files.writeString(dir.resolve("zipper.yaml"), "\uFEFFtables: {t: {key: id, schema: t.avsc}}");

        assertThat(SettingsFile.read(file).table("t").schema().getField("price"))
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"integer\"",
                "{\"type\": \"bytes\", \"logicalType\": \"decimal\", \"precision\": 2, \"scale\": 4}",
                "\"long"
            })
    void refusesAnInvalidSchema(String type) throws IOException {
        Files.writeString(dir.resolve("t.avsc"), schema(type));

        assertThat(refusal("tables: {t: {key: id, schema: t.avsc}}")).contains("no valid Avro schema");
    }

    @Test
    void namesEveryColumnThatTheSchemaLacks() throws IOException {
        Files.writeString(dir.resolve("t.avsc"), schema("\"long\""));

        assertThat(refusal("tables: {t: {key: di, schema: t.avsc, track: [prcie]}}"))
                .contains("2 problems", "'prcie'", "Did you mean 'price'?", "'di'", "Did you mean 'id'?");
    }

    @Test
    void anAliasIsTheSameColumn() throws IOException {
        Files.writeString(dir.resolve("t.avsc"), schema("\"long\""));

        assertThat(refusal("tables: {t: {key: id, schema: t.avsc, track: price, ignore: cost}}"))
                .contains("'cost' is also named by 'track'");
    }

    @Test
    void anInstantDateColumnNeedsAZone() throws IOException {
        Files.writeString(
                dir.resolve("t.avsc"),
                schema("[\"null\", {\"type\": \"long\", \"logicalType\": \"timestamp-micros\"}]"));
        String table = "tables: {t: {key: id, schema: t.avsc, date-column: price%s}}";

        assertThat(refusal(table.formatted(""))).contains("Add 'date-zone'");
        assertThat(parse(table.formatted(", date-zone: UTC")).tables()).hasSize(1);
    }

    @Test
    void namesAMissingFile() {
        Problem problem = catchThrowableOfType(Problem.class, () -> SettingsFile.read(dir.resolve("zipper.yaml")));

        assertThat(problem.exit()).isEqualTo(Problem.Exit.BAD_INPUT);
        assertThat(problem).hasMessageContaining(dir.resolve("zipper.yaml").toString());
    }

    private static String schema(String priceType) {
        return """
                {"type": "record", "name": "T", "fields": [
                  {"name": "id", "type": "string"},
                  {"name": "price", "type": %s, "aliases": ["cost"]}]}
                """.formatted(priceType);
    }

    private Settings parse(String yaml) {
        return SettingsFile.parse(yaml, "zipper.yaml", dir, Map.of("PASSWORD", "hunter2"));
    }

    private String refusal(String yaml) {
        Problem problem = catchThrowableOfType(Problem.class, () -> parse(yaml));
        assertThat(problem).hasNoCause();
        assertThat(problem.exit()).isEqualTo(Problem.Exit.BAD_INPUT);
        return problem.getMessage();
    }
}
