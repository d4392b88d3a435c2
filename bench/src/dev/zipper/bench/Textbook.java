package dev.zipper.bench;

import dev.zipper.kafka.Clients;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.Stores;

/** The application around {@link TextbookJoin}. A day is done when every task has committed its end. */
final class Textbook implements Reader {
    /** A task has swept up after the record at this offset, having joined so many rows. */
    record End(TopicPartition partition, long offset, long rows) {}

    private final BlockingQueue<End> ends = new LinkedBlockingQueue<>();
    private final String application;
    private final KafkaStreams streams;
    private final Admin admin;

    Textbook(Tuning tuning, String topic) throws InterruptedException {
        application = "textbook-" + topic;
        Topology topology = new Topology()
                .addSource("rows", new ByteArrayDeserializer(), new ByteArrayDeserializer(), topic)
                .addProcessor("join", () -> new TextbookJoin(ends::add), "rows")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.persistentKeyValueStore(TextbookJoin.OPEN),
                                Serdes.ByteArray(),
                                Serdes.ByteArray()),
                        "join")
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                Stores.persistentKeyValueStore(TextbookJoin.SEEN),
                                Serdes.ByteArray(),
                                Serdes.Integer()),
                        "join")
                .addSink("chain", chain(topic), new ByteArraySerializer(), new ByteArraySerializer(), "join");
        streams = tuning.start(
                application, topology, Map.of(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, TextbookRocksDb.class));
        admin = Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, tuning.brokers()));
    }

    static String chain(String topic) {
        return topic + "-chain";
    }

    @Override
    public long read(long rows) throws InterruptedException {
        long seen = 0;
        for (int task = 0; task < Feed.PARTITIONS; task++) {
            End end = ends.take();
            while (!committed(end)) {
                Thread.sleep(10);
            }
            seen += end.rows();
        }
        return seen;
    }

    @Override
    public void close() {
        streams.close();
        admin.close();
    }

    private boolean committed(End end) {
        OffsetAndMetadata committed = Clients.await(
                        admin.listConsumerGroupOffsets(application).partitionsToOffsetAndMetadata())
                .get(end.partition());
        return committed != null && committed.offset() > end.offset();
    }
}
