package dev.zipper.faults;

import static dev.zipper.testing.TestService.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Topics;
import dev.zipper.testing.Cli;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Like {@link Faults}, {@code mvn verify} leaves this out: {@code mvn test -Dtest=ManyTables}. */
@Timeout(600)
class ManyTables {
    private static final List<String> SOUND =
            IntStream.range(0, 19).mapToObj(i -> "sound" + i).toList();
    private static final String SECRET = "row-contents-stay-out-of-sight";

    @Test
    void nineteenTablesLoadBesideThreeThatAreBroken(@TempDir Path dir) throws Exception {
        try (TestService before = new TestService(dir, "tables: {rekeyed: {key: [id]}}")) {
            Cli cli = before.cli();
            cli.run("load", "rekeyed", cli.file("2020-01-01.csv", "id,v\na,x\n"))
                    .exits(0);
        }
        String tables = Stream.concat(SOUND.stream(), Stream.of("poisoned", "refusing"))
                .map(name -> name + ": {key: [id]}")
                .collect(Collectors.joining(", ", "tables: {rekeyed: {key: [v]}, ", "}"));
        try (TestService service = new TestService(dir, tables)) {
            Cli cli = service.cli();
            String first = cli.file("2020-01-01.csv", "id,v\na,x\n");
            String second = cli.file("2020-01-02.csv", "id,v\na," + SECRET + "\n");
            cli.run("load", "refusing", first).exits(0);
            TestChains.sql("ALTER TABLE refusing_hs ADD CONSTRAINT picky CHECK (v = 'x')");
            cli.run("load", "refusing", second).exits(1);
            poison(service.settings());

            for (String table : SOUND) {
                cli.run("load", table, first, second).exits(0);
                assertThat(query("SELECT v, enddt FROM %s_hs ORDER BY begindt".formatted(table)))
                        .containsExactly("x 2020-01-02", SECRET + " 2999-12-31");
            }

            assertThat(cli.run("status", "rekeyed").exits(1).out()).contains("Stopped", "'key'");
            assertThat(cli.run("status", "refusing").exits(1).out())
                    .contains("picky")
                    .doesNotContain(SECRET);
            cli.run("load", "poisoned", first).exits(0);
        }
    }

    /** Noise on both of the topics that others may write to. */
    private static void poison(Settings settings) {
        Topics topics = settings.table("poisoned").topics();
        Random random = new Random(1);
        try (Producer<byte[], byte[]> producer = new Clients(settings).producer(Map.of())) {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) {
                byte[] noise = new byte[random.nextInt(40)];
                random.nextBytes(noise);
                sent.add(producer.send(
                        new ProducerRecord<>(i % 100 == 0 ? topics.control() : topics.snapshots(), noise)));
            }
            sent.forEach(Futures::getUnchecked);
        }
    }
}
