package dev.zipper.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.KeyText;
import dev.zipper.source.Source;
import dev.zipper.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoaderIT {
    private static final int PARTITIONS = 3;
    private static final LocalDate D1 = LocalDate.of(2016, 11, 1);
    private static final LocalDate D2 = D1.plusDays(1);

    @TempDir
    Path dir;

    private Settings settings;
    private TableSettings table;
    private final List<LoadProgress> progress = new ArrayList<>();

    @Test
    void publishesEachRowToItsKeysPartitionAndThenAManifestForEachDate() throws IOException {
        createTopics("loader_dates", "key: id, date-column: day");
        Path file = write("rows.csv", "id,day\n" + rows(10_000, i -> i + "," + (i % 4 == 0 ? D2 : D1)));

        List<Published> published = load(false, file, write("empty-2016-11-03.csv", "id,day\n"));

        String run = published.getFirst().run().name();
        assertThat(published)
                .containsExactly(
                        new Published(new Run(D1, run), 0, 7_500),
                        new Published(new Run(D2, run), 1, 2_500),
                        new Published(new Run(D2.plusDays(1), run), 2, 0));
        assertThat(controls())
                .isEqualTo(published.stream()
                        .map(snapshot -> new Control.Manifest(snapshot.run(), null, snapshot.records(), null))
                        .toList());
        List<ConsumerRecord<byte[], byte[]>> records = records(table.topics().snapshots());
        byte[] first = records.getFirst().value();
        Schema schema = new RegistryClient(settings.registry()).schema(WireFormat.fromPrefix(first, 0, first.length));
        assertThat(records).hasSize(10_000).allSatisfy(record -> {
            assertThat(record.partition()).isEqualTo(KeyText.partition(record.key(), PARTITIONS));
            assertThat(header(record, Run.NAME_HEADER)).isEqualTo(run);
            assertThat(decode(schema, record.value()))
                    .isEqualTo(
                            "{\"id\": \"%s\", \"day\": \"%s\"}",
                            new String(record.key(), UTF_8), header(record, Run.DATE_HEADER));
        });
        LoadProgress last = progress.getLast();
        assertThat(last.records()).isBetween(1L, 10_000L);
        assertThat(last.bytesRead()).isBetween(1L, last.bytesInAll());
        assertThat(load(false, file).getFirst().run().name()).isNotEqualTo(run);
    }

    @Test
    void aBrokenFileLeavesEarlierDatesSealedAndItsOwnDiscarded() throws IOException {
        createTopics("loader_broken", "key: id");
        write("a-2016-11-01.csv", "id,v\n1,x\n");
        write("b-2016-11-01.csv", "id,v\n2,x\n");
        write("a-2016-11-02.csv", "id,v\n" + rows(5_000, i -> i + ",x") + "cut");
        write("a-2016-11-03.csv", "id,v\n1,x\n");

        assertThatThrownBy(() -> load(true, dir)).hasMessageContainingAll("line 5002", "up to 2016-11-01");

        String run = header(records(table.topics().snapshots()).getFirst(), Run.NAME_HEADER);
        assertThat(controls())
                .containsExactly(
                        new Control.Manifest(new Run(D1, run), null, 2L, SnapshotKind.DELTA),
                        new Control.Discard(D2, run));
    }

    @Test
    void aMissingKeyColumnInAnyFileStopsTheLoadBeforeItPublishes() throws IOException {
        createTopics("loader_key", "key: id");
        write("a-2016-11-01.csv", "id,v\n1,x\n");
        write("a-2016-11-02.csv", "code,v\n1,x\n");

        assertThatThrownBy(() -> load(false, dir)).hasMessageContaining("the column 'id'");

        assertThat(records(table.topics().snapshots())).isEmpty();
        assertThat(new ControlWriter(settings, table).write(new Control.Retract(D1)))
                .isZero();
        assertThat(controls()).containsExactly(new Control.Retract(D1));
    }

    @Test
    void aRowThatTheBrokerRefusesLeavesNoManifest() throws IOException {
        createTopics("loader_refused", "key: id", Map.of("max.message.bytes", "100"));
        Path file = write(
                "a-2016-11-01.csv", "id,v\n1," + rows(100, String::valueOf).replace('\n', ' '));

        assertThatThrownBy(() -> load(false, file)).hasMessageContaining("RecordTooLargeException");

        assertThat(controls()).isEmpty();
    }

    @Test
    void aTableWithoutTopicsIsSentToSetup() throws IOException {
        configure("loader_absent", "key: id");
        Path file = write("a-2016-11-01.csv", "id\n1\n");

        assertThatThrownBy(() -> load(false, file)).hasMessageContaining("zipper setup");
    }

    private void configure(String name, String tableSettings) {
        settings = SettingsFile.parse(
                TestStack.shared().yaml() + "tables: {%s: {%s}}".formatted(name, tableSettings), dir);
        table = settings.table(name);
    }

    private void createTopics(String name, String tableSettings) {
        createTopics(name, tableSettings, Map.of());
    }

    private void createTopics(String name, String tableSettings, Map<String, String> snapshotConfig) {
        configure(name, tableSettings);
        try (Admin admin = new Clients(settings).admin()) {
            List<NewTopic> topics = List.of(
                    new NewTopic(table.topics().snapshots(), PARTITIONS, (short) 1).configs(snapshotConfig),
                    new NewTopic(table.topics().control(), 1, (short) 1));
            Clients.await(admin.createTopics(topics).all());
            await().until(() -> Clients.await(admin.listTopics().names())
                    .containsAll(topics.stream().map(NewTopic::name).toList()));
        }
    }

    private List<Published> load(boolean delta, Path... paths) {
        return new Loader(settings, table).load(Source.files(List.of(paths), table, null), delta, progress::add);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }

    private List<Control> controls() {
        return records(table.topics().control()).stream()
                .map(record -> ControlJson.read(record.value()))
                .toList();
    }

    private List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        try (Consumer<byte[], byte[]> consumer = new Clients(settings).consumer(Map.of("max.poll.records", 10_000))) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            long total = consumer.endOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> {
                        consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                        return records.size() == total;
                    });
            return records;
        }
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    private static String decode(Schema schema, byte[] value) throws IOException {
        int from = WireFormat.PREFIX_BYTES;
        return new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(value, from, value.length - from, null))
                .toString();
    }
}
