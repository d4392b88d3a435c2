package dev.zipper.service;

import static java.util.Objects.requireNonNull;

import dev.zipper.kafka.Clients;
import dev.zipper.partition.Batch;
import dev.zipper.protocol.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** Asks the broker where a table's topics begin and end, and how far they have been read. Results are by partition. */
record Offsets(Admin admin, Topics topics, int partitions) {
    /** A stream thread waits for {@link #log}, with a transaction open. */
    private static final int LOG_MILLIS = 2_000;

    /** The high watermarks, so that records of transactions that are still open count. */
    Map<Integer, Long> ends(String topic) {
        return list(topic, OffsetSpec.latest(), new ListOffsetsOptions());
    }

    Map<Integer, Long> starts(String topic) {
        return list(topic, OffsetSpec.earliest(), new ListOffsetsOptions());
    }

    Map<Integer, Long> committed(String topic) {
        Map<Integer, Long> committed = new HashMap<>();
        Clients.await(admin.listConsumerGroupOffsets(topics.application()).partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> {
                    if (partition.topic().equals(topic) && offset != null) {
                        committed.put(partition.partition(), offset.offset());
                    }
                });
        return committed;
    }

    Batch.Log log(TopicPartition partition) {
        String topic = partition.topic();
        KafkaFuture<Map<String, TopicDescription>> described = admin.describeTopics(
                        List.of(topic), new DescribeTopicsOptions().timeoutMs(LOG_MILLIS))
                .allTopicNames();
        Map<Integer, Long> starts = list(topic, OffsetSpec.earliest(), new ListOffsetsOptions().timeoutMs(LOG_MILLIS));
        return new Batch.Log(
                requireNonNull(Clients.await(described).get(topic)).topicId().toString(),
                starts.getOrDefault(partition.partition(), 0L));
    }

    void deleteBefore(String topic, Map<Integer, Long> offsets) {
        Map<TopicPartition, RecordsToDelete> doomed = new HashMap<>();
        offsets.forEach((partition, offset) ->
                doomed.put(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)));
        Clients.await(admin.deleteRecords(doomed).all());
    }

    private Map<Integer, Long> list(String topic, OffsetSpec spec, ListOffsetsOptions options) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        for (int partition = 0; partition < (topic.equals(topics.control()) ? 1 : partitions); partition++) {
            wanted.put(new TopicPartition(topic, partition), spec);
        }
        Map<Integer, Long> offsets = new HashMap<>();
        Clients.await(admin.listOffsets(wanted, options).all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }
}
