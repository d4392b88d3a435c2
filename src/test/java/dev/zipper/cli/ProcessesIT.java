package dev.zipper.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.io.Resources;
import dev.zipper.kafka.Clients;
import dev.zipper.testing.Cli;
import dev.zipper.testing.TestStack;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands that run services, each in a process of its own: their two streams, their logs and their signals. */
@Timeout(240)
class ProcessesIT {
    private static final int SIGTERM_STATUS = 143;

    @TempDir
    Path dir;

    private Process process;

    @AfterEach
    void stop() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    @Test
    void theDemoPrintsTheChainAndItsQueriesAndLeavesNothing() throws Exception {
        start("demo");

        assertThat(process.waitFor()).as(read("err")).isZero();
        assertThat(read("out").replaceAll(" +", " "))
                .containsSubsequence(
                        "SELECT * FROM account_hs;",
                        "A 4439 2016-11-01 2016-11-02\nA 8234 2016-11-02 2999-12-31\nB 1287 2016-11-01 2999-12-31\nC 8888 2016-11-01 2016-11-03\n",
                        "begindt <= DATE '2016-11-02' AND enddt > DATE '2016-11-02';",
                        "-\nA 8234 2016-11-02 2999-12-31\nB 1287 2016-11-01 2999-12-31\nC 8888 2016-11-01 2016-11-03\n",
                        "enddt = DATE '2999-12-31';")
                .endsWith("-\nA 8234 2016-11-02 2999-12-31\nB 1287 2016-11-01 2999-12-31\n");
        assertThat(read("err")).hasLineCount(2);
        assertThat(dir.resolve("tmp")).isDirectoryNotContaining("glob:**/zipper-demo-*");
    }

    @Test
    void withAFormatTheDemosOutputIsTheChainAloneAndAHoldIsItsStatus() throws Exception {
        Files.writeString(dir.resolve("a-2020-01-01.csv"), "id,名\n007,=1+1\n");
        Files.writeString(dir.resolve("a-2020-01-02.csv"), "id,名\n");
        start("demo", "a-2020-01-01.csv", "a-2020-01-02.csv", "--key", "id", "--format", "csv");

        assertThat(process.waitFor()).as(read("err")).isEqualTo(3);
        assertThat(read("out")).isEqualTo("id,名,begindt,enddt\n007,'=1+1,2020-01-01,2999-12-31\n");
        assertThat(read("err")).contains("2020-01-02 held (mass-delete)", "1 version, 1 open");
    }

    @Test
    void aSignalDuringStartUpLeavesNoProcessAndNoFolder() throws Exception {
        start("demo");
        await().atMost(Duration.ofMinutes(1)).until(() -> read("err").contains("Starting"));
        await().atMost(Duration.ofMinutes(1)).until(() -> !processesIn(dir).isEmpty());

        process.destroy();

        assertThat(process.waitFor()).isEqualTo(SIGTERM_STATUS);
        assertThat(read("err").lines()).last().isEqualTo("Stopping");
        assertThat(processesIn(dir)).isEmpty();
        assertThat(dir.resolve("tmp")).isDirectoryNotContaining("glob:**/zipper-demo-*");
    }

    @Test
    void localRunsTheOtherTablesWhenOneCannotBeSetUp() throws Exception {
        Cli cli = new Cli(dir, TestStack.shared().yaml().replaceAll("warehouse: .*", "warehouse: none") + """
                tables:
                  process_good: {key: [id], partitions: 1}
                  process_bad: {key: [id], partitions: 1}
                """);
        try (Admin admin = new Clients(cli.settings()).admin()) {
            admin.createTopics(List.of(new NewTopic("process_bad.control", 2, (short) 1)))
                    .all()
                    .get();
        }
        start("local", "--http", "127.0.0.1:0");
        await().atMost(Duration.ofMinutes(2)).until(() -> read("err").contains("Ready") || !process.isAlive());

        Matcher address = Pattern.compile("http://\\S+/").matcher(read("err"));
        assertThat(address.find()).as(read("err")).isTrue();
        URI site = URI.create(address.group());
        assertThat(get(site.resolve("readyz"))).isEqualTo("ready\n");
        assertThat(get(site)).contains("zipper load process_good FILE", "The topic process_bad.ledger does not exist");
        assertThat(read("err")).contains("process_bad.control");
        assertThat(cli.run("load", "process_good", cli.file("2020-01-01.csv", "id\na\n"))
                        .exits(0)
                        .out())
                .contains("applied");
        await().untilAsserted(() -> assertThat(get(site.resolve("api/tables/process_good/snapshots")))
                .isEqualTo(cli.run("status", "process_good", "--json").out()));
        assertThat(get(site.resolve("metrics")))
                .contains(
                        "zipper_rows_read_total{table=\"process_good\"} 1.0",
                        "zipper_versions_opened_total{table=\"process_good\"} 1.0",
                        "zipper_table_up{table=\"process_bad\"} 0.0",
                        "kafka_stream_alive_stream_threads");
        cli.run("load", "process_good", cli.file("2020-01-02.csv", "id\n")).exits(3);
        await().untilAsserted(
                        () -> assertThat(get(site)).contains("<code>zipper approve process_good --date 2020-01-02"));

        process.destroy();

        assertThat(process.waitFor()).isEqualTo(SIGTERM_STATUS);
        assertThat(read("out")).isEmpty();
        assertThat(read(".zipper/zipper.log")).contains("2020-01-01");
        assertThat(cli.run("status", "process_good").exits(3).out()).contains("processor not running");
    }

    /** Runs the product's own classes, without the tests' logging settings. */
    private void start(String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Djava.io.tmpdir=" + Files.createDirectory(dir.resolve("tmp")),
                "-cp",
                Path.of("target/classes").toAbsolutePath()
                        + File.pathSeparator
                        + Files.readString(Path.of("target/classpath")),
                Zipper.class.getName()));
        command.addAll(List.of(args));
        process = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(dir.resolve("out").toFile())
                .redirectError(dir.resolve("err").toFile())
                .start();
    }

    /** The others whose command lines name a demo's folder, as PostgreSQL's do. */
    private static List<ProcessHandle> processesIn(Path dir) {
        String demoFolder = dir.resolve("tmp/zipper-demo-").toString();
        return ProcessHandle.allProcesses()
                .filter(other -> other.info().commandLine().orElse("").contains(demoFolder))
                .toList();
    }

    private String read(String file) throws IOException {
        return Files.readString(dir.resolve(file));
    }

    private static String get(URI page) throws IOException {
        return Resources.toString(page.toURL(), UTF_8);
    }
}
