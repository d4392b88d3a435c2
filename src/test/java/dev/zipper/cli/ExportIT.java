package dev.zipper.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.zipper.config.SettingsFile;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import dev.zipper.service.Service;
import dev.zipper.source.Source;
import dev.zipper.testing.Cli;
import dev.zipper.testing.EveryType;
import dev.zipper.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports with {@code warehouse: none}. DuckDB reads the Parquet; {@code .ci/hive} has Hive read the ORC. */
class ExportIT {
    @TempDir
    static Path dir;

    private static Service service;
    private static Cli cli;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(dir.resolve("every.avsc"), EveryType.schema());
        cli = new Cli(dir, TestStack.shared().yaml().replaceAll("warehouse:.*", "warehouse: none") + """
            tables:
              export_types: {key: ID, schema: every.avsc, partitions: 1}
              export_account: {key: acid, target: dw.account_hs, partitions: 2}
            """);
        cli.run("setup").exits(0);
        service = Service.start(cli.settings(), dir.resolve("state"));
        await().atMost(Duration.ofMinutes(2)).until(service::ready);
        assertThat(cli.run("load", "export_types", cli.file("every-2020-01-01.csv", EveryType.csv()))
                        .exits(0)
                        .out())
                .contains("applied");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void aFileHoldsTheLatestStateAloneAndTakesThePlaceOfTheLast() throws Exception {
        assertThat(cli.run(
                                "export",
                                "export_account",
                                "--format=csv",
                                "--out",
                                dir.resolve("account").toString())
                        .exits(1)
                        .err())
                .contains("no history yet");
        cli.run(
                        "load",
                        "export_account",
                        cli.file("a/2016-11-01.csv", "acid,balance\nA,=1\nB,2"),
                        cli.file("a/2016-11-02.csv", "acid,balance\nA,3\nB,"))
                .exits(0);
        assertThat(export("export_account", "csv", "account"))
                .hasFileName("account_hs.csv")
                .content(UTF_8)
                .hasLineCount(5);

        cli.run("retract", "export_account", "--date", "2016-11-02").exits(0);
        assertThat(export("export_account", "csv", "account"))
                .content(UTF_8)
                .isEqualTo("acid,balance,begindt,enddt\nA,=1,2016-11-01,2999-12-31\nB,2,2016-11-01,2999-12-31\n");
        assertThat(cli.run(
                                "export",
                                "export_account",
                                "--format=orc",
                                "--out",
                                dir.resolve("account").toString())
                        .exits(2)
                        .err())
                .contains("account_hs.csv is in it");

        export("export_account", "orc", "hive");
        assertThat(dir.resolve("hive/_account_hs.hql"))
                .content(UTF_8)
                .contains("count(*) = 2", "INSERT OVERWRITE TABLE `dw`.`account_hs`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "orc"})
    void everyTypeIsExactAndTheFileIsTheSameInAnyZone(String format) {
        TimeZone zone = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
            Path east = export("export_types", format, "east-" + format);
            TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
            assertThat(export("export_types", format, "west-" + format)).hasSameBinaryContentAs(east);
            assertThat(read(east))
                    .map(EveryType::withoutDates)
                    .isEqualTo(EveryType.rows().stream()
                            .map(row -> format.equals("orc") ? withoutZones(row) : row)
                            .toList());
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void duckDbReadsTheParquet() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT concat_ws(' ', START_DT, _1st, date, time6, epoch_us(at6), local6, enddt) FROM '%s' WHERE ID = 'k3'"
                                .formatted(export("export_types", "parquet", "duck")))) {
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1))
                    .isEqualTo(
                            "9007199254740993 999999999999999999.99 9999-12-31 23:59:59.999999 253402300799999999 9999-12-31 23:59:59.999999 2999-12-31");
        }
    }

    /** Hive's timestamp has none. Nanoseconds are text. */
    private static List<String> withoutZones(List<String> row) {
        return row.stream()
                .map(text -> text == null ? null : text.replaceFirst("(:\\d\\d(\\.\\d{3,6})?)Z$", "$1"))
                .toList();
    }

    private static Path export(String table, String format, String folder) {
        return Path.of(cli.run(
                        "export",
                        table,
                        "--format",
                        format,
                        "--out",
                        dir.resolve(folder).toString())
                .exits(0)
                .lines()
                .getFirst());
    }

    private static List<List<String>> read(Path file) {
        Source source = Source.files(
                        List.of(file),
                        SettingsFile.parse("tables: {t: {key: ID}}", dir).table("t"),
                        LocalDate.EPOCH)
                .getFirst();
        Row view = Fields.view(source.schema());
        List<List<String>> rows = new ArrayList<>();
        source.read(new byte[0], (row, _) -> {
            view.wrap(view.layout(), row.value(), 0, row.value().length);
            rows.add(source.schema().getFields().stream()
                    .map(field -> Fields.text(view, field.pos()))
                    .toList());
        });
        return rows;
    }
}
