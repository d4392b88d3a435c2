package dev.zipper.client;

import static dev.zipper.protocol.SnapshotState.APPLIED;
import static dev.zipper.protocol.SnapshotState.HELD;
import static dev.zipper.protocol.SnapshotState.LOADED;
import static dev.zipper.protocol.SnapshotState.REPLACED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.column.Catalog;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test plays the processor on a real broker, to stop in states that the real one passes too quickly. */
class WaitingIT {
    private static final LocalDate DATE = LocalDate.of(2016, 11, 2);
    private static final Run RUN = new Run(DATE, "");

    private final TableSettings table = SettingsFile.parse(
                    "tables: {waiting%s: {key: [id]}}"
                            .formatted(UUID.randomUUID().toString().substring(0, 8)),
                    Path.of("."))
            .tables()
            .getFirst();
    private final Settings settings = TestStack.shared().settings(table);
    private final Producer<byte[], byte[]> producer = new Clients(settings).producer(Map.of());

    @BeforeEach
    void createTopics() {
        try (Admin admin = new Clients(settings).admin()) {
            Clients.await(admin.createTopics(Stream.of(
                                    table.topics().control(),
                                    table.topics().ledger(),
                                    table.topics().summary())
                            .map(name -> new NewTopic(name, 1, (short) 1))
                            .toList())
                    .all());
        }
    }

    @AfterEach
    void close() {
        producer.close();
    }

    @Test
    void eachManifestFindsItsOwnSnapshotThoughTheDateAndRunRepeat() throws Exception {
        entry(1, REPLACED, null, 1L);
        entry(2, LOADED, null, 2L);
        summary(3);
        try (Operator operator = new Operator(settings, table, patience(30))) {
            assertThat(operator.outcome(RUN, 0).orElseThrow().id()).isEqualTo(1);
            assertThat(operator.outcome(RUN, 2).orElseThrow().id()).isEqualTo(2);
        }
    }

    @Test
    void theLedgerIsReadPastATransactionThatIsStillOpenThere() throws Exception {
        entry(1, LOADED, null, 0L);
        try (Producer<byte[], byte[]> slow = new Clients(settings).producer(Map.of("transactional.id", table.name()))) {
            slow.initTransactions();
            slow.beginTransaction();
            slow.send(record(2, HELD, HoldReason.REPLACES, 1L)).get();
            summary(2);
            try (Operator operator = new Operator(settings, table, patience(0))) {
                assertTimesOut(() -> operator.outcome(RUN, 1));
            }
            slow.commitTransaction();
        }
        try (Operator operator = new Operator(settings, table, patience(30))) {
            assertThat(operator.outcome(RUN, 1).orElseThrow().state()).isEqualTo(HELD);
        }
    }

    @Test
    void appliedIsTheEndOnlyWithoutAWarehouse() throws Exception {
        manifest();
        entry(1, APPLIED, null, 0L);
        summary(1);
        assertTimesOut(() -> await(settings, 0));
        Settings none = new Settings(
                settings.kafka(), settings.registry(), settings.connect(), null, settings.omitted(), settings.tables());
        assertThat(await(none, 30).state()).isEqualTo(APPLIED);
    }

    @Test
    void waitDoesNotAnswerForAnOlderManifestWhileANewerOneIsUnhandled() throws Exception {
        manifest();
        entry(1, LOADED, null, 0L);
        summary(1);
        assertThat(await(settings, 30).id()).isEqualTo(1);
        manifest();
        assertTimesOut(() -> await(settings, 0));
        entry(2, HELD, HoldReason.REPLACES, 1L);
        summary(2);
        assertThat(await(settings, 30).id()).isEqualTo(2);
    }

    @Test
    void waitDoesNotReportAHoldWhoseApprovalIsOnItsWay() throws Exception {
        manifest();
        entry(1, HELD, HoldReason.MASS_DELETE, 0L);
        summary(1);
        control(ControlJson.write(new Control.Approve(DATE, null, null, null)));
        assertTimesOut(() -> await(settings, 0));
    }

    @Test
    void waitForgetsTheManifestsBeforeAResetAndPassesOverMalformedOnes() throws Exception {
        manifest();
        control(ControlJson.write(new Control.Reset(List.of(0L))));
        control("not JSON".getBytes(UTF_8));
        control(null);
        summary(4);
        assertThatThrownBy(() -> await(settings, 0)).hasMessageContaining("waiting for a manifest");
        entry(1, LOADED, null, 3L);
        assertThat(await(settings, 30).state()).as("sealed by seal-after").isEqualTo(LOADED);
    }

    private LedgerEntry await(Settings with, int seconds) {
        try (DateWait wait = new DateWait(with, table, DATE, null, patience(seconds))) {
            return wait.outcome();
        }
    }

    private static Patience patience(int seconds) {
        return new Patience(true, Duration.ofSeconds(seconds), line -> {});
    }

    private static void assertTimesOut(Runnable wait) {
        assertThatThrownBy(wait::run)
                .isInstanceOfSatisfying(Problem.class, e -> assertThat(e.exit()).isEqualTo(Problem.Exit.TIMED_OUT));
    }

    private void manifest() throws Exception {
        control(ControlJson.write(new Control.Manifest(RUN, null, null, null)));
    }

    private void control(byte[] value) throws Exception {
        producer.send(new ProducerRecord<>(table.topics().control(), value)).get();
    }

    private void entry(long id, SnapshotState state, HoldReason reason, Long manifest) throws Exception {
        producer.send(record(id, state, reason, manifest)).get();
    }

    private ProducerRecord<byte[], byte[]> record(long id, SnapshotState state, HoldReason reason, Long manifest) {
        LedgerEntry entry = new LedgerEntry(
                table.name(),
                id,
                DATE,
                null,
                SnapshotKind.FULL,
                state,
                reason,
                null,
                1,
                1,
                0,
                manifest,
                null,
                Instant.EPOCH,
                Instant.EPOCH);
        return new ProducerRecord<>(table.topics().ledger(), Long.toString(id).getBytes(UTF_8), Json.write(entry));
    }

    private void summary(long handled) throws Exception {
        Summary summary = new Summary(handled, 0, 0, 0, null, null, List.of(), Catalog.EMPTY);
        producer.send(new ProducerRecord<>(table.topics().summary(), new byte[0], Json.write(summary)))
                .get();
    }
}
