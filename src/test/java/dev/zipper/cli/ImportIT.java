package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.Roles;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Run;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.testing.Cli;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportIT {
    private static final LocalDate FIRST = LocalDate.of(2020, 1, 1);

    /** Closed intervals with a duplicate, an empty version, equal neighbours, an overlap, a gap, and a row that is too late. */
    private static final String UNTIDY = """
            SELECT * FROM (VALUES
              ('1', '张三', 600, '20200301', '20200309'), ('1', '张三', 600, '20200301', '20200309'),
              ('1', '张三', 650, '20200310', '20200309'), ('1', '张三', 700, '20200310', '29990101'),
              ('2', '李四', 100, '20200301', '20200304'), ('2', '李四', 100, '20200305', '20200315'),
              ('2', '李四', 200, '20200312', NULL),
              ('3', '王五', 5, '20200301', '20200302'), ('3', '王五', 5, '20200320', '20200325'),
              ('3', '王五', 6, '20200326', '29990101'), ('4', '赵六', 1, '20200301', '20200310'))
            t(ID, NAME, BAL, START_DT, END_DT)""";

    private static TestService service;
    private static Cli cli;

    @BeforeAll
    static void start(@TempDir Path dir) {
        service = new TestService(
                dir, """
                tables:
                  import_untidy: {key: ID, schema: "%s", missing: keep}
                  import_random: {key: id, overwrite: note, interval: closed, current-column: is_open, partitions: 3}
                  import_late: {key: id, date-column: day, deleted-column: gone, latest-by: seq}
                """.formatted(Path.of("schemas/balance.avsc").toAbsolutePath()));
        cli = service.cli();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void anUntidyHistoryIsAdoptedAndGoesOn() throws Exception {
        assertThat(untidy().exits(2).err()).contains("look closed", "--interval closed");
        Cli.Result overlapping = untidy("--interval", "closed").exits(2);
        assertThat(overlapping.out()).contains("'2': 2020-03-05 to 2020-03-15, and 2020-03-12 to open");
        assertThat(overlapping.err()).contains("--overlaps later-wins");
        assertThat(untidy("--interval", "closed", "--overlaps", "later-wins", "--dry-run")
                        .exits(0)
                        .lines())
                .contains(
                        "rows read: 11",
                        "keys: 4",
                        "versions: 7",
                        "empty versions dropped: 1",
                        "duplicates merged: 1",
                        "equal neighbours merged: 1",
                        "overlaps: 1");
        assertThat(cli.run("status", "import_untidy").exits(0).out()).contains("No snapshots yet");

        assertThat(untidy("--interval", "closed", "--overlaps", "later-wins")
                        .exits(0)
                        .out())
                .contains("2020-03-22 loaded: 4 rows, 7 versions opened");
        assertThat(cli.run("load", "import_untidy", cli.file("b_20200323.csv", "ID,NAME,BAL\n1,张三,700\n2,李四,2700\n"))
                        .exits(0)
                        .out())
                .contains("1 version opened, 1 closed");

        assertThat(query("SELECT id, bal, begindt, enddt FROM import_untidy_hs ORDER BY id, begindt"))
                .containsExactly(
                        "1 600.00 2020-03-01 2020-03-10",
                        "1 700.00 2020-03-10 2999-12-31",
                        "2 100.00 2020-03-01 2020-03-12",
                        "2 200.00 2020-03-12 2020-03-23",
                        "2 2700.00 2020-03-23 2999-12-31",
                        "3 5.00 2020-03-01 2020-03-03",
                        "3 5.00 2020-03-20 2999-12-31",
                        "4 1.00 2020-03-01 2020-03-11");
        assertThat(cli.run("load", "import_untidy", cli.file("b_20200322.csv", "ID,NAME,BAL\n1,张三,1\n"))
                        .exits(1)
                        .out())
                .contains("discarded", "was imported");
        assertThat(cli.run("retract", "import_untidy", "--date", "2020-03-22")
                        .exits(2)
                        .err())
                .contains("cannot be retracted");
        cli.run("verify", "import_untidy").exits(0);
    }

    /** The second history takes the place of the first, and of a try that broke off after some of its rows. */
    @Test
    void everyDateShowsWhatTheSourceDoesWithTheLaterVersionWinning() throws Exception {
        Random random = new Random(6);
        for (int round = 0; round < 2; round++) {
            List<String> rows = new ArrayList<>();
            for (int id = 0; id < 150; id++) {
                for (int begin :
                        random.ints(random.nextInt(7), 0, 45).distinct().toArray()) {
                    String end = random.nextInt(5) == 0
                            ? "NULL::date"
                            : "DATE '" + FIRST.plusDays(begin + random.nextInt(12) - 1L) + "'";
                    String row = "(%d, %d, 'n%d', DATE '%s', %s, 'Y')"
                            .formatted(id, random.nextInt(3), random.nextInt(2), FIRST.plusDays(begin), end);
                    rows.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, row));
                }
            }
            Collections.shuffle(rows, random);
            TestChains.sql(
                    "DROP TABLE IF EXISTS import_source; CREATE TABLE import_source (id, v, note, begindt, enddt, is_open) AS VALUES "
                            + String.join(",", rows));
            breakOff();

            Cli.Result imported = run(
                    "import_random",
                    "2020-02-10",
                    "TABLE import_source",
                    "--interval",
                    "closed",
                    "--overlaps",
                    "later-wins");
            if (imported.status() == 3) {
                cli.run("approve", "import_random", "--date", "2020-02-10").exits(0);
            } else {
                imported.exits(0);
            }

            String asOf = """
                    SELECT DISTINCT ON (day, id) day::date, id, v FROM %s, generate_series(DATE '2019-12-31', DATE '2020-02-10', '1 day') day
                    WHERE begindt <= day AND coalesce(enddt, day) >= day ORDER BY day, id, begindt DESC""";
            assertThat(query(asOf.formatted("import_random_hs")))
                    .hasSizeGreaterThan(1_000)
                    .isEqualTo(query(asOf.formatted("import_source")));
            cli.run("verify", "import_random").exits(0);
        }
        assertThat(run(
                                "import_random",
                                "2020-02-10",
                                "TABLE import_source",
                                "--interval",
                                "closed",
                                "--overlaps",
                                "later-wins")
                        .exits(0)
                        .out())
                .contains("0 versions opened, 0 closed");
        assertThat(cli.run("status", "import_random", "--json").exits(0).out())
                .contains("An import has covered its date")
                .doesNotContain("receiving");
    }

    @Test
    void aPastIsPutBeforeTheSnapshotsThatTheTableHas() throws Exception {
        cli.run(
                        "load",
                        "import_late",
                        cli.file("late.csv", "id,v,day,gone,seq\na,x,2020-02-01,,1\nb,y,2020-02-01,,1\n"))
                .exits(0);
        String past =
                "SELECT * FROM (VALUES ('a', 'x', DATE '2020-01-01', DATE 'infinity'), ('c', 'z', DATE '2020-01-05', NULL)) t(id, v, begindt, enddt)";

        assertThat(run("import_late", "2020-02-01", past).exits(1).out()).contains("must end before");
        assertThat(run(
                                "import_late",
                                "2020-01-20",
                                past + " UNION SELECT 'c', 'w', DATE '2020-01-05', NULL",
                                "--overlaps",
                                "later-wins")
                        .exits(2)
                        .err())
                .contains("neither is the later");
        assertThat(run("import_late", "2020-01-20", past, "--end-column", "end_dt")
                        .exits(2)
                        .err())
                .contains("--end-column", "Did you mean 'enddt'?");
        run("import_late", "2020-01-20", past).exits(0);

        assertThat(query("SELECT id, v, begindt, enddt FROM import_late_hs ORDER BY id"))
                .containsExactly("a x 2020-01-01 2999-12-31", "b y 2020-02-01 2999-12-31", "c z 2020-01-05 2020-02-01");
        cli.run("retract", "import_late", "--date", "2020-02-01").exits(0);
        assertThat(query("SELECT id, enddt FROM import_late_hs ORDER BY id"))
                .containsExactly("a 2999-12-31", "c 2999-12-31");
    }

    /** Sends rows that are like the import's in all but their days, and no manifest. */
    private static void breakOff() {
        Schema schema = SchemaBuilder.record("Past")
                .fields()
                .optionalInt("id")
                .optionalInt("v")
                .optionalString("note")
                .requiredLong(Roles.IMPORTED_BEGIN)
                .requiredLong(Roles.IMPORTED_UNTIL)
                .endRecord();
        TableSettings table = service.settings().table("import_random");
        byte[] prefix = WireFormat.prefix(
                new RegistryClient(service.settings().registry()).register("import_random.snapshots-value", schema));
        try (KafkaProducer<byte[], byte[]> producer = new Clients(service.settings()).producer(Map.of())) {
            for (int id = 0; id < 200; id++) {
                byte[] value = new ByteWriter()
                        .append(prefix, 0, prefix.length)
                        .writeLong(1)
                        .writeLong(id)
                        .writeLong(1)
                        .writeLong(id % 3)
                        .writeLong(1)
                        .writeString("n0")
                        .writeLong(5)
                        .writeLong(6)
                        .toArray();
                ProducerRecord<byte[], byte[]> record =
                        new ProducerRecord<>(table.topics().snapshots(), value);
                record.headers()
                        .add(Run.DATE_HEADER, "2020-02-10".getBytes(UTF_8))
                        .add(Run.NAME_HEADER, "load-import-broken".getBytes(UTF_8));
                var _ = producer.send(record);
            }
        }
    }

    private static Cli.Result untidy(String... options) {
        return run(
                "import_untidy",
                "2020-03-22",
                UNTIDY,
                ObjectArrays.concat(
                        options, new String[] {"--begin-column", "START_DT", "--end-column", "END_DT"}, String.class));
    }

    private static Cli.Result run(String table, String through, String sql, String... options) {
        return cli.run(ObjectArrays.concat(
                new String[] {
                    "import",
                    table,
                    "--through",
                    through,
                    "--from",
                    TestStack.shared().from(),
                    "--query",
                    sql
                },
                options,
                String.class));
    }
}
