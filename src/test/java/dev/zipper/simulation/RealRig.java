package dev.zipper.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Futures;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Dates;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import dev.zipper.registry.RegistryClient;
import dev.zipper.service.Service;
import dev.zipper.setup.Setup;
import dev.zipper.sink.Sinks;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** A table on the {@link TestStack}, with a service and a sink of its own. Its name must be one that no other test uses. */
public final class RealRig implements Rig, AutoCloseable {
    /** Changes nothing, and like any decision is handled only once every row before it has been read. */
    private static final Control PROBE = new Control.Retract(Dates.FIRST);

    private static final String UNDEFINED_TABLE = "42P01";

    private final TableSettings table;
    private final Topics topics;
    private final Settings settings;
    private final Path stateDir;
    private final KafkaProducer<byte[], byte[]> producer;
    private final TopicReader reader;
    private final Map<Schema, Integer> schemaIds = new HashMap<>();
    private final List<Future<RecordMetadata>> unacknowledged = new ArrayList<>();
    private Service service;
    private long controlEnd;
    private boolean rowsSinceControl;

    public RealRig(TableSettings table, Path dir) {
        this.table = table;
        topics = table.topics();
        settings = TestStack.shared().settings(table);
        stateDir = dir.resolve(table.name());
        new Setup(settings).run();
        producer = new Clients(settings).producer(Map.of());
        reader =
                new TopicReader(settings, List.of(topics.summary(), topics.ledger(), topics.chain(), topics.rejects()));
    }

    @Override
    public int partitions() {
        return table.partitions();
    }

    @Override
    public int register(Schema schema) {
        return schemaIds.computeIfAbsent(
                schema, key -> new RegistryClient(settings.registry()).register(topics.snapshots() + "-value", key));
    }

    @Override
    public void send(int partition, Message message) {
        send(new ProducerRecord<>(topics.snapshots(), partition, null, null, message.value(), message.kafkaHeaders()));
    }

    public void send(ProducerRecord<byte[], byte[]> record) {
        unacknowledged.add(producer.send(record));
        rowsSinceControl = true;
    }

    private void acknowledge() {
        producer.flush();
        unacknowledged.forEach(Futures::getUnchecked);
        unacknowledged.clear();
    }

    @Override
    public List<Long> snapshotEnds() {
        acknowledge();
        return reader.ends(topics.snapshots());
    }

    @Override
    public void control(Control control) {
        acknowledge();
        Future<RecordMetadata> sent = producer.send(new ProducerRecord<>(topics.control(), ControlJson.write(control)));
        controlEnd = Futures.getUnchecked(sent).offset() + 1;
        rowsSinceControl = false;
    }

    @Override
    public void settle() {
        if (service == null) {
            service = Service.start(settings, stateDir);
        }
        if (rowsSinceControl || controlEnd == 0) {
            control(PROBE);
        }
        awaitLoaded();
        if (ledger().stream().anyMatch(entry -> entry.reason() == HoldReason.SHORT)) {
            // Its rest may have come, and then its second count is queued ahead of this.
            control(PROBE);
            awaitLoaded();
        }
    }

    /** Stops the service, until the next {@link #settle}. */
    public void stop() {
        if (service != null) {
            service.close();
            service = null;
        }
    }

    /** Has the broker delete all that is on the snapshot topic. */
    public void expire() {
        List<Long> ends = snapshotEnds();
        Map<TopicPartition, RecordsToDelete> doomed = new HashMap<>();
        for (int partition = 0; partition < ends.size(); partition++) {
            doomed.put(
                    new TopicPartition(topics.snapshots(), partition),
                    RecordsToDelete.beforeOffset(ends.get(partition)));
        }
        try (Admin admin = new Clients(settings).admin()) {
            Clients.await(admin.deleteRecords(doomed).all());
        }
    }

    private void awaitLoaded() {
        await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .untilAsserted(() -> {
                    List<ConsumerRecord<byte[], byte[]>> summaries = reader.soFar(topics.summary());
                    assertThat(summaries).isNotEmpty();
                    assertThat(Json.read(summaries.getLast().value(), Summary.class))
                            .matches(last -> last.handled() >= controlEnd && last.loaded() == last.changes());
                });
    }

    /** Every committed record that the summary, ledger, chain or rejects topic has had. */
    public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        return reader.all(topic);
    }

    @Override
    public List<LedgerEntry> ledgerLog() {
        List<LedgerEntry> log = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records(topics.ledger())) {
            if (record.value() == null) {
                long erased = Long.parseLong(new String(record.key(), UTF_8));
                log.removeIf(entry -> entry.id() == erased);
            } else {
                log.add(Json.read(record.value(), LedgerEntry.class));
            }
        }
        return log;
    }

    /** A table without a {@code schema} setting has no target until a snapshot is accepted, and so no rows. */
    @Override
    public List<Map<String, String>> warehouse() {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Connection connection = TestStack.shared().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'");
            ResultSet result = statement.executeQuery(
                    "SELECT * FROM " + table.table().shape().target());
            while (result.next()) {
                rows.add(row(result));
            }
        } catch (SQLException e) {
            if (!UNDEFINED_TABLE.equals(e.getSQLState())) {
                throw new IllegalStateException(e);
            }
        }
        return rows;
    }

    private static Map<String, String> row(ResultSet result) throws SQLException {
        Map<String, String> row = new TreeMap<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            Object value = result.getObject(column);
            if (value != null) {
                row.put(
                        result.getMetaData().getColumnName(column),
                        value instanceof Boolean ? value.toString() : result.getString(column));
            }
        }
        return row;
    }

    @Override
    public long chainRecords() {
        return records(topics.chain()).size();
    }

    @Override
    public void close() {
        producer.close();
        reader.close();
        stop();
        try (Sinks sinks = new Sinks(settings)) {
            sinks.remove(table);
        }
    }
}
