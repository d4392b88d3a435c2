package dev.zipper.stream;

import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * A table's topology. Its two sub-topologies talk through the inbox and the reports topic:
 *
 * <pre>
 * snapshots, inbox  ->  partition    ->  chain, inbox, reports, rejects
 * control, reports  ->  coordinator  ->  ledger, summary, inbox, rejects
 * </pre>
 *
 * Their order and the stores' names are part of the stored format, since they name the tasks and the changelog topics.
 */
public final class TableTopology {
    /**
     * An instance that comes back with old local state must still find the deletions since. Row blocks need not: one that
     * outlives its deletion is never referred to.
     */
    private static final Duration DELETIONS_KEPT = Duration.ofDays(3650);

    private static final int SEGMENT_BYTES = 256 * 1024 * 1024;

    private TableTopology() {}

    public static Topology of(Wiring wiring) {
        Topics topics = wiring.topics();
        Topology topology = new Topology();
        topology.addSource(
                        "rows-and-commands",
                        new ByteArrayDeserializer(),
                        new BatchHeader.Unfolder(),
                        topics.snapshots(),
                        topics.inbox())
                .addProcessor(PartitionProcessor.NAME, () -> new PartitionProcessor(wiring), "rows-and-commands")
                .addStateStore(store(PartitionProcessor.KEY_STORE, DELETIONS_KEPT), PartitionProcessor.NAME)
                .addStateStore(store(PartitionProcessor.ROW_STORE, Duration.ofDays(7)), PartitionProcessor.NAME);
        addSinks(
                topology,
                PartitionProcessor.NAME,
                Map.of(
                        Outlets.CHAIN,
                        topics.chain(),
                        Outlets.INBOX,
                        topics.inbox(),
                        Outlets.REPORTS,
                        topics.reports(),
                        Outlets.REJECTS,
                        topics.rejects()));
        topology.addSource(
                        "manifests-and-reports",
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer(),
                        topics.control(),
                        topics.reports())
                .addProcessor(
                        CoordinatorProcessor.NAME, () -> new CoordinatorProcessor(wiring), "manifests-and-reports")
                .addStateStore(store(CoordinatorProcessor.STORE, DELETIONS_KEPT), CoordinatorProcessor.NAME);
        addSinks(
                topology,
                CoordinatorProcessor.NAME,
                Map.of(
                        Outlets.LEDGER,
                        topics.ledger(),
                        Outlets.SUMMARY,
                        topics.summary(),
                        Outlets.INBOX,
                        topics.inbox(),
                        Outlets.REJECTS,
                        topics.rejects()));
        return topology;
    }

    private static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(String name, Duration deletionsKept) {
        return Stores.keyValueStoreBuilder(new CommittedStore.Supplier(name), Serdes.Bytes(), Serdes.ByteArray())
                .withCachingDisabled()
                .withLoggingEnabled(Map.of(
                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Topics.MAX_MESSAGE_BYTES),
                        TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(SEGMENT_BYTES),
                        TopicConfig.DELETE_RETENTION_MS_CONFIG, Long.toString(deletionsKept.toMillis())));
    }

    @SuppressWarnings("removal") // The partitioner's deprecated method is still its only abstract one.
    private static void addSinks(Topology topology, String processor, Map<String, String> topicsByOutlet) {
        new TreeMap<>(topicsByOutlet)
                .forEach((outlet, topic) -> topology.<Address, byte[]>addSink(
                        Outlets.sinkName(processor, outlet),
                        topic,
                        (name, address) -> address.key(),
                        new ByteArraySerializer(),
                        (name, address, value, partitions) -> Optional.of(Set.of(address.partition() % partitions)),
                        processor));
    }
}
