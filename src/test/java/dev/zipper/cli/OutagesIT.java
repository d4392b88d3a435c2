package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.zipper.config.Settings.Section;
import dev.zipper.local.LocalSettings;
import dev.zipper.testing.Cli;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each service that is down gives one message and exit status 1, and nothing is lost. */
@Timeout(180)
class OutagesIT {
    private static final String TABLE = "outages";
    private static final String TABLES = "tables: {outages: {key: [id], partitions: 1}}";

    private static TestService service;
    private static Cli cli;

    @TempDir
    Path otherDir;

    @BeforeAll
    static void start(@TempDir Path dir) {
        service = new TestService(dir, TABLES);
        cli = service.cli();
        cli.run("load", TABLE, file("2020-01-01", "first")).exits(0);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void withoutKafka() {
        assertFails(without(Section.KAFKA).run("status"), "Kafka does not answer");
    }

    @Test
    void withoutTheRegistry() {
        assertFails(without(Section.REGISTRY).run("load", TABLE, file("2020-01-02", "x")), "egistry");
    }

    @Test
    void withoutConnectNothingIsSentAndTheLedgerStillShows() {
        Cli broken = without(Section.CONNECT);
        assertFails(broken.run("load", TABLE, file("2020-01-03", "x")), "Connect");
        assertThat(broken.run("status").exits(1).out())
                .contains("Connect", "2020-01-01")
                .doesNotContain("2020-01-03");
    }

    @Test
    void withoutTheWarehouse() {
        Cli broken = without(Section.WAREHOUSE);
        assertFails(broken.run("chain", TABLE), "warehouse does not answer");
        assertFails(broken.run("setup"), "warehouse does not answer");
    }

    @Test
    void withoutAProcessorOnlyNoWaitSendsAndItsSnapshotIsLoadedLater() throws Exception {
        String file = file("2020-01-04", "later");
        service.stopProcessor();
        try {
            assertFails(cli.run("load", TABLE, file), "no processor");
            assertFails(cli.run("reset", TABLE, "--yes"), "no processor");
            assertThat(cli.run("status").exits(0).out()).contains("processor not running");
            cli.run("wait", TABLE, "--date", "2020-01-01").exits(0);
            assertThat(cli.run("load", TABLE, file, "--no-wait").exits(0).lines())
                    .containsExactly("outages 2020-01-04 sent");
            assertFails(cli.run("wait", TABLE, "--date", "2020-01-04"), "no processor");
        } finally {
            service.startProcessor();
        }
        cli.run("wait", TABLE, "--date", "2020-01-04").exits(0);
        assertThat(query("SELECT v FROM outages_hs WHERE begindt = '2020-01-04'"))
                .containsExactly("later");
    }

    @Test
    void aSinkThatFailsEndsTheWaitWithItsCauseAndLosesNothing() throws Exception {
        execute("ALTER TABLE outages_hs ADD CONSTRAINT picky CHECK (v <> 'refused')");
        try {
            assertThat(cli.run("load", TABLE, file("2020-01-05", "refused"))
                            .exits(1)
                            .err())
                    .contains("picky");
        } finally {
            execute("ALTER TABLE outages_hs DROP CONSTRAINT picky");
        }
        await().atMost(Duration.ofMinutes(2))
                .until(() -> cli.run("wait", TABLE, "--date", "2020-01-05").status() == 0);
        assertThat(query("SELECT v FROM outages_hs WHERE begindt = '2020-01-05'"))
                .containsExactly("refused");
    }

    @Test
    void aTableThatIsNotSetUpSaysWhatToRun() {
        Cli fresh = new Cli(
                otherDir,
                TestStack.shared().yaml().replaceAll("warehouse: .*", "warehouse: none")
                        + "tables: {outages_new: {key: [id]}}");
        assertFails(fresh.run("seal", "outages_new", "--date", "2020-01-01"), "zipper setup");
        assertThat(fresh.run("status").exits(1).out()).contains("zipper setup");
        fresh.run("setup").exits(0);
        assertThat(fresh.run("status").exits(0).out()).contains("No snapshots yet");
    }

    /** The configuration with one service moved to a port on which nothing listens. */
    private Cli without(Section section) {
        int port = LocalSettings.port(service.settings(), section);
        int unused = LocalSettings.port(LocalSettings.onFreePorts(List.of()), section);
        return new Cli(otherDir, TestStack.shared().yaml().replace(":" + port, ":" + unused) + TABLES);
    }

    private static String file(String date, String value) {
        return cli.file(date + ".csv", "id,v\na," + value);
    }

    private static void execute(String sql) throws SQLException {
        try (Connection connection = TestStack.shared().connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void assertFails(Cli.Result result, String cause) {
        assertThat(result.exits(1).err()).hasLineCount(1).contains(cause);
        assertThat(result.out()).isEmpty();
    }
}
