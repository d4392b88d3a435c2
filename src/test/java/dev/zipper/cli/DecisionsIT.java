package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ObjectArrays;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Run;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.testing.Cli;
import dev.zipper.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An operator's commands on a table without a schema, which each test starts over with {@code reset}. */
@Timeout(180)
class DecisionsIT {
    private static final String TABLE = "decisions";
    private static final String D1 = "2020-01-01";
    private static final String D2 = "2020-01-02";
    private static final String D3 = "2020-01-03";
    private static final String OPEN = "2999-12-31";

    private static TestService service;
    private static Cli cli;

    @BeforeAll
    static void start(@TempDir Path dir) {
        service = new TestService(dir, "tables: {decisions: {key: [id], partitions: 2}}");
        cli = service.cli();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void startOver() {
        run("reset", "--yes").exits(0);
        run("load", file(D1, "a,x", "b,u")).exits(0);
    }

    @Test
    void aHeldDateStopsNoOtherAndCanBeApprovedAndThenRetracted() throws Exception {
        assertThat(run("load", file(D3, "a,x", "b,u"), file(D2)).exits(3).out())
                .containsSubsequence(D2 + " held (mass-delete)", "zipper approve", D3 + " loaded");
        assertThat(run("status").exits(3).out()).contains("processor running", "sink running", "zipper approve");
        run("wait", "--date", D2).exits(3);
        JsonNode ledger =
                new JsonMapper().readTree(run("status", "--json").exits(3).out());
        assertThat(ledger.findValuesAsText("state")).containsExactly("loaded", "held", "loaded");
        assertThat(ledger.get(1).fieldNames())
                .toIterable()
                .containsExactly("table", "date", "run", "state", "reason", "detail", "rows", "opened", "closed");
        assertThat(ledger.get(1).get("reason").asText()).isEqualTo("mass-delete");
        assertThat(chain()).containsExactly(version("a x", D1, OPEN), version("b u", D1, OPEN));

        run("approve", "--date", D2).exits(0);
        assertThat(chain())
                .containsExactly(
                        version("a x", D1, D2),
                        version("a x", D3, OPEN),
                        version("b u", D1, D2),
                        version("b u", D3, OPEN));
        run("wait", "--date", D2).exits(0);

        run("retract", "--date", D2).exits(0);
        assertThat(chain()).containsExactly(version("a x", D1, OPEN), version("b u", D1, OPEN));
        assertThat(run("wait", "--date", D2).exits(1).out()).contains("retracted");
        run("status").exits(0);
    }

    @Test
    void aDiscardedSnapshotLeavesNoTrace() throws Exception {
        assertThat(run("load", file(D2, "a,y", "a,z", "b,u")).exits(3).out()).contains("held (conflict)");
        assertThat(run("approve", "--date", D2).exits(2).err()).contains("cannot be approved");
        assertThat(run("discard", "--date", D2).exits(0).out()).contains("discarded");
        run("status").exits(0);
        run("wait", "--date", D2).exits(1);
        assertThat(chain()).containsExactly(version("a x", D1, OPEN), version("b u", D1, OPEN));
    }

    @Test
    void aDecisionAboutNothingIsRefused() {
        for (String decision : List.of("approve", "discard", "retract")) {
            assertThat(run(decision, "--date", D3).exits(2).err()).contains(D3, "zipper status");
        }
    }

    @Test
    void aShortSnapshotIsApprovedOnlyWithWhatBecomesOfItsMissingKeys() throws Exception {
        publish(D2, "a", "y");
        assertThat(run("seal", "--date", D2, "--rows", "2").exits(3).out()).contains("held (short)");
        assertThat(run("approve", "--date", D2).exits(2).err()).contains("--delta", "--full");
        run("approve", "--date", D2, "--delta").exits(0);
        assertThat(chain()).containsExactly(version("a x", D1, D2), version("a y", D2, OPEN), version("b u", D1, OPEN));
    }

    @Test
    void waitAwaitsAManifestAndThenTheMissingRows() throws Exception {
        CompletableFuture<Cli.Result> wait = cli.start("wait", TABLE, "--date", D2);
        publish(D2, "a", "y");
        run("seal", "--date", D2, "--rows", "2").exits(3);
        assertThat(run("wait", "--date", D2, "--timeout", "0").exits(4).err()).contains("held (short)");

        publish(D2, "b", "u");

        assertThat(wait.get().exits(0).out()).contains(D2 + " loaded: 2 rows");
        assertThat(chain()).contains(version("a y", D2, OPEN));
        assertThat(run("seal", "--date", D2, "--rows", "2").exits(0).out()).contains(D2 + " loaded: 2 rows");
    }

    @Test
    void resetEmptiesEverythingAndWaitForgetsTheOldManifests() throws Exception {
        publish(D2, "stale", "x");
        run("reset", "--yes").exits(0);
        assertThat(chain()).isEmpty();
        assertThat(run("status", "--json").exits(0).lines()).containsExactly("[]");
        assertThat(run("wait", "--date", D1, "--timeout", "0").exits(4).err()).contains("a manifest");

        publish(D2, "c", "w");
        run("seal", "--date", D2, "--rows", "1").exits(0);
        assertThat(chain()).containsExactly(version("c w", D2, OPEN));
    }

    private static Cli.Result run(String command, String... options) {
        return cli.run(ObjectArrays.concat(new String[] {command, TABLE}, options, String.class));
    }

    private static String file(String date, String... rows) {
        return cli.file(date + ".csv", "id,v\n" + String.join("\n", rows));
    }

    private static List<String> chain() throws SQLException {
        return query("SELECT id, v, begindt, enddt FROM decisions_hs ORDER BY id, begindt");
    }

    private static String version(String row, String begin, String end) {
        return row + " " + begin + " " + end;
    }

    /** One row from an upstream that gives no run and no Kafka key. */
    private static void publish(String date, String id, String value) throws Exception {
        Schema schema = SchemaBuilder.record("Row")
                .fields()
                .requiredString("id")
                .requiredString("v")
                .endRecord();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(WireFormat.prefix(
                new RegistryClient(service.settings().registry()).register("upstream-value", schema)));
        Encoder avro = EncoderFactory.get().directBinaryEncoder(bytes, null);
        avro.writeString(id);
        avro.writeString(value);
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(TABLE + ".snapshots", bytes.toByteArray());
        record.headers().add(Run.DATE_HEADER, date.getBytes(UTF_8));
        try (Producer<byte[], byte[]> producer = new Clients(service.settings()).producer(Map.of())) {
            producer.send(record).get();
        }
    }
}
