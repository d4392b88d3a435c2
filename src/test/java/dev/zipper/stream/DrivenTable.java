package dev.zipper.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.zipper.partition.Batch;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import dev.zipper.simulation.MemoryStore;
import dev.zipper.simulation.Message;
import dev.zipper.simulation.Surroundings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/** A table's topology in Kafka Streams' test driver, which has one partition, with its errands answered at once. */
final class DrivenTable implements AutoCloseable {
    final Topics topics;
    final Surroundings surroundings;

    private final TopologyTestDriver driver;
    private final Map<Long, LedgerEntry> ledger = new TreeMap<>();
    private List<Errand> errands = List.of();
    private long controlEnd;
    private Summary summary;

    DrivenTable(Table table, Path stateDir) {
        topics = new Topics(table.name(), table.name() + ".snapshots");
        surroundings = new Surroundings(table, new MemoryStore());
        LayoutLookup layouts = new LayoutLookup(surroundings::schema, table.roles(), Runnable::run);
        Wiring wiring = new Wiring(
                table,
                topics,
                1,
                true,
                layouts,
                partition -> new Batch.Log("topic", 0),
                wanted -> errands = wanted,
                TableMeters.of(new SimpleMeterRegistry(), "t"));
        Properties properties = new Properties();
        properties.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
        properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        driver = new TopologyTestDriver(TableTopology.of(wiring), properties, Instant.parse("2024-06-01T12:00:00Z"));
    }

    void send(byte[] key, Message message) {
        pipe(topics.snapshots(), new TestRecord<>(key, message.value(), message.kafkaHeaders()));
    }

    /** Writes a control message, and lets all that comes of it happen. */
    void control(String text, Map<String, String> headers) {
        pipe(topics.control(), new TestRecord<>(null, text.getBytes(UTF_8), new Message(null, headers).kafkaHeaders()));
        controlEnd++;
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(this::step);
    }

    private boolean step() {
        driver.advanceWallClockTime(Duration.ofMillis(1));
        for (Errand errand : errands) {
            pipe(
                    topics.reports(),
                    new TestRecord<>((byte[]) null, Json.write(surroundings.answer(errand, controlEnd))));
        }
        read(topics.summary()).forEach(record -> summary = Json.read(record.value(), Summary.class));
        return summary.handled() == controlEnd && summary.loaded() == summary.changes();
    }

    /** The latest entry of each snapshot, oldest first. */
    List<LedgerEntry> ledger() {
        read(topics.ledger()).stream()
                .map(record -> Json.read(record.value(), LedgerEntry.class))
                .forEach(entry -> ledger.put(entry.id(), entry));
        return List.copyOf(ledger.values());
    }

    /** The chain's records since it was last read. */
    List<String> chain() {
        return read(topics.chain()).stream()
                .map(record -> record.value() == null
                        ? "delete " + surroundings.show(record.key())
                        : surroundings.show(record.value()))
                .toList();
    }

    /** A topic's records since it was last read. */
    List<TestRecord<byte[], byte[]>> read(String topic) {
        return driver.createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    private void pipe(String topic, TestRecord<byte[], byte[]> record) {
        driver.createInputTopic(topic, new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    @Override
    public void close() {
        driver.close();
    }
}
