package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Run;
import dev.zipper.registry.WireFormat;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The upstream of a topic. It writes a day inside one transaction, so that a running reader sees nothing of it until
 * {@link #release}, and then all of it.
 */
final class Feed implements AutoCloseable {
    /** Zipper's default. */
    static final int PARTITIONS = 4;

    /** The most that a broker allows by default. */
    static final int TRANSACTION_MILLIS = 900_000;

    private final String topic;
    private final File dir;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private long lastBytes;

    /** @param dir a folder on the broker's disk */
    Feed(Settings settings, String topic, Path dir) {
        this.topic = topic;
        this.dir = dir.toFile();
        Clients clients = new Clients(settings);
        admin = clients.admin();
        AlterConfigOp deleteAtOnce = new AlterConfigOp(
                new ConfigEntry(TopicConfig.FILE_DELETE_DELAY_MS_CONFIG, "0"), AlterConfigOp.OpType.SET);
        Clients.await(admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(deleteAtOnce)))
                .all());
        producer = clients.producer(Map.of(
                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                "upstream-" + topic,
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                TRANSACTION_MILLIS,
                ProducerConfig.COMPRESSION_TYPE_CONFIG,
                "lz4",
                ProducerConfig.BATCH_SIZE_CONFIG,
                512 * 1024,
                ProducerConfig.LINGER_MS_CONFIG,
                200));
        producer.initTransactions();
    }

    /** Returns the number of rows, once the broker has them all. The days before must have been read. */
    int write(Day day, int schemaId, boolean keyed) {
        awaitRoom();
        long start = System.nanoTime();
        byte[] prefix = WireFormat.prefix(schemaId);
        List<Header> headers = headers(day);
        LongAdder bytes = new LongAdder();
        producer.beginTransaction();
        int rows = day.inShares(keys -> {
            Row row = new Row(day);
            ByteWriter value = new ByteWriter();
            Cells cells = new AvroCells(value);
            for (int key : keys) {
                value.clear().append(prefix, 0, prefix.length);
                row.write(key, cells);
                bytes.add(value.size());
                send(new ProducerRecord<>(topic, null, keyed ? row.keyText(key) : null, value.toArray(), headers));
            }
        });
        producer.flush();
        lastBytes = bytes.sum();
        Progress.wrote(day, "to Kafka", rows, lastBytes, start);
        return rows;
    }

    /** Ends the day in every partition with a record that has neither key nor value. */
    void writeEnds(Day day) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            send(new ProducerRecord<>(topic, partition, (byte[]) null, null, headers(day)));
        }
        producer.flush();
    }

    void release() {
        producer.commitTransaction();
    }

    /** Deletes what is on the topic. */
    void purge() {
        Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
        partitions(topic).forEach(partition -> all.put(partition, RecordsToDelete.beforeOffset(-1)));
        Clients.await(admin.deleteRecords(all).all());
    }

    static List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    /** A broker frees the room of deleted records only now and then: by default, every five minutes. */
    private void awaitRoom() {
        for (int second = 0; second < 330 && dir.getUsableSpace() < 4 * lastBytes; second++) {
            if (second == 0) {
                Progress.say("The disk is nearly full; waiting for the broker to delete the days that are done");
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
    }

    /** A record that fails makes the commit fail. */
    private void send(ProducerRecord<byte[], byte[]> record) {
        var _ = producer.send(record);
    }

    private static List<Header> headers(Day day) {
        return List.of(new RecordHeader(Run.DATE_HEADER, day.date().toString().getBytes(UTF_8)));
    }
}
