package dev.zipper.sink;

import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.ChainSchemas;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Writes the chain topic of a configuration's first table in transactions, with Avro's own encoder. */
final class ChainWriter implements AutoCloseable {
    private final RegistryClient registry;
    private final Producer<byte[], byte[]> producer;
    private final Admin admin;
    private final String topic;
    private final Map<Schema, Integer> ids = new HashMap<>();

    ChainWriter(Settings settings) {
        topic = settings.tables().getFirst().topics().chain();
        registry = new RegistryClient(settings.registry());
        admin = new Clients(settings).admin();
        producer = new Clients(settings).producer(Map.of("transactional.id", topic, "linger.ms", 100));
        producer.initTransactions();
        producer.beginTransaction();
    }

    void put(ChainTable chain, Map<String, ?> row) throws IOException {
        send(bytes(ChainSchemas.key(chain), row), bytes(ChainSchemas.value(chain), row));
    }

    void delete(ChainTable chain, Map<String, ?> row) throws IOException {
        send(bytes(ChainSchemas.key(chain), row), null);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
    void send(byte[] key, byte[] value) {
        producer.send(new ProducerRecord<>(topic, key, value));
    }

    void commit() {
        producer.commitTransaction();
        producer.beginTransaction();
    }

    void abort() {
        producer.flush();
        producer.abortTransaction();
        producer.beginTransaction();
    }

    /** Each partition's high watermark. */
    Map<Integer, Long> ends() {
        Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
        Clients.await(admin.describeTopics(List.of(topic)).allTopicNames())
                .get(topic)
                .partitions()
                .forEach(info -> partitions.put(new TopicPartition(topic, info.partition()), OffsetSpec.latest()));
        Map<Integer, Long> ends = new HashMap<>();
        Clients.await(admin.listOffsets(partitions).all())
                .forEach((partition, end) -> ends.put(partition.partition(), end.offset()));
        return ends;
    }

    /** As a reset does. */
    void deleteAllRecords() {
        Map<TopicPartition, RecordsToDelete> before = new HashMap<>();
        ends().forEach((partition, end) ->
                before.put(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(end)));
        Clients.await(admin.deleteRecords(before).all());
    }

    byte[] bytes(Schema schema, Map<String, ?> row) throws IOException {
        GenericData.Record record = new GenericData.Record(schema);
        schema.getFields().forEach(field -> record.put(field.pos(), row.get(field.name())));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(WireFormat.prefix(
                ids.computeIfAbsent(schema, _ -> registry.register(topic + "-" + ids.size(), schema))));
        new GenericDatumWriter<>(schema).write(record, EncoderFactory.get().directBinaryEncoder(out, null));
        return out.toByteArray();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close();
    }
}
