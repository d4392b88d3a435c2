package dev.zipper.stream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.zipper.kafka.Clients;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a stream thread must not get away with once its transaction has failed, or its tasks have moved. */
class FailedTransactionsIT {
    private static final byte[] KEY = {1};

    private final Map<String, String> kafka = TestStack.shared().settings().kafka();
    private final Clients clients = new Clients(TestStack.shared().settings());
    private final BlockingQueue<Boolean> keyWasStored = new LinkedBlockingQueue<>();

    @TempDir
    Path dir;

    @Test
    void aStopAfterAnAbortLeavesNoneOfItsWritesInTheStore() throws Exception {
        try (Admin admin = clients.admin();
                Producer<byte[], byte[]> producer = clients.producer(Map.of())) {
            Clients.await(admin.createTopics(List.of(new NewTopic("aborted", 1, (short) 1)))
                    .all());
            producer.send(new ProducerRecord<>("aborted", KEY)).get();
            KafkaStreams first = start();
            assertThat(keyWasStored.poll(60, SECONDS)).isFalse();
            TopicPartition changelog = new TopicPartition("aborted-store-changelog", 0);
            await().until(() -> Clients.await(admin.listOffsets(Map.of(changelog, OffsetSpec.latest()))
                                    .partitionResult(changelog))
                            .offset()
                    > 0);
            Clients.await(
                    admin.fenceProducers(Clients.await(admin.listTransactions().all()).stream()
                                    .map(TransactionListing::transactionalId)
                                    .filter(id -> id.startsWith("aborted-"))
                                    .toList())
                            .all());
            first.close(CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));

            try (KafkaStreams second = start()) {
                assertThat(keyWasStored.poll(60, SECONDS)).isFalse();
            }
        }
    }

    @Test
    void aThreadThatHasLostItsTasksCannotCommitThoughItHasConsumedNothing() {
        TopicPartition partition = new TopicPartition("zombie", 0);
        Map<String, Object> properties = new HashMap<>(kafka);
        properties.put("transactional.id", "zombie");
        try (Admin admin = clients.admin();
                Producer<byte[], byte[]> producer = new FencedProducer(properties, partition)) {
            Clients.await(admin.createTopics(List.of(new NewTopic("zombie", 1, (short) 1)))
                    .all());
            ConsumerGroupMetadata lostMembership;
            try (Consumer<byte[], byte[]> member = clients.consumer(Map.of("group.id", "zombie"))) {
                member.subscribe(List.of("zombie"));
                await().pollInSameThread().until(() -> {
                    member.poll(Duration.ofMillis(50));
                    return !member.assignment().isEmpty();
                });
                lostMembership = member.groupMetadata();
            }
            producer.initTransactions();
            producer.beginTransaction();

            assertThatThrownBy(() -> producer.sendOffsetsToTransaction(Map.of(), lostMembership))
                    .isInstanceOf(CommitFailedException.class);
            producer.abortTransaction();
        }
    }

    /** An application that stores a key for each record, and commits only when it stops. */
    private KafkaStreams start() {
        Topology topology = new Topology()
                .addSource("in", "aborted")
                .addProcessor("write", Writer::new, "in")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                new CommittedStore.Supplier("store"), Serdes.Bytes(), Serdes.ByteArray()),
                        "write");
        Map<String, Object> properties = new HashMap<>(kafka);
        properties.putAll(Map.of(
                "application.id",
                "aborted",
                "state.dir",
                dir.toString(),
                "processing.guarantee",
                StreamsConfig.EXACTLY_ONCE_V2,
                "enable.transactional.statestores",
                true,
                "default.key.serde",
                Serdes.ByteArraySerde.class,
                "default.value.serde",
                Serdes.ByteArraySerde.class,
                "commit.interval.ms",
                600_000,
                "producer.transaction.timeout.ms",
                600_000));
        KafkaStreams streams =
                new KafkaStreams(topology, new StreamsConfig(properties), new DefaultKafkaClientSupplier() {
                    @Override
                    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
                        return new FencedProducer(config, new TopicPartition("aborted-store-changelog", 0));
                    }
                });
        streams.start();
        return streams;
    }

    private final class Writer extends ContextualProcessor<byte[], byte[], Void, Void> {
        @Override
        public void process(Record<byte[], byte[]> record) {
            StreamStore store = StreamStore.of(context(), "store");
            keyWasStored.add(store.get(KEY) != null);
            store.put(KEY, KEY);
        }
    }
}
