package dev.zipper.sink;

import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * How far the sinks have come, by their consumer groups. Both sinks commit a batch to the database before they let
 * Connect commit its offsets. Clients are opened at their first use and then kept.
 */
final class Progress implements AutoCloseable {
    /** Longer than the 45 s for which a dead worker's consumer stays in its group. */
    private static final Duration LEAVING = Duration.ofSeconds(60);

    private final Clients clients;
    private final Map<String, ChainProbe> probes = new HashMap<>();
    private @Nullable Admin admin;
    private boolean closed;

    Progress(Clients clients) {
        this.clients = clients;
    }

    boolean hasLoaded(Topics topics, Map<Integer, Long> ends) {
        Map<TopicPartition, OffsetAndMetadata> committed = committed(topics);
        return ends.entrySet().stream()
                .allMatch(end ->
                        behind(new TopicPartition(topics.chain(), end.getKey()), committed, end.getValue()) == 0);
    }

    long lag(Topics topics) {
        Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
        Clients.awaitUnless(
                        UnknownTopicOrPartitionException.class,
                        admin().describeTopics(List.of(topics.chain())).allTopicNames())
                .orElse(Map.of())
                .forEach((name, topic) -> topic.partitions()
                        .forEach(info ->
                                partitions.put(new TopicPartition(name, info.partition()), OffsetSpec.latest())));
        Map<TopicPartition, OffsetAndMetadata> committed = committed(topics);
        return Clients.await(admin().listOffsets(partitions, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .entrySet()
                .stream()
                .mapToLong(end -> behind(end.getKey(), committed, end.getValue().offset()))
                .sum();
    }

    /** Deletes the sink's group once it is empty. Connect closes a task's consumer only after the task has stopped. */
    void forget(Topics topics) {
        Deadline deadline = new Deadline(LEAVING);
        do {
            try {
                Clients.awaitUnless(
                        GroupIdNotFoundException.class,
                        admin().deleteConsumerGroups(List.of(topics.sinkGroup()))
                                .all());
                return;
            } catch (Problem e) {
                if (!(e.getCause() instanceof GroupNotEmptyException)) {
                    throw e;
                }
            }
        } while (deadline.pause());
        throw Problem.failed(
                "The task of connector %s has not stopped within %d s. See the Connect worker's log, and try again."
                        .formatted(topics.connector(), LEAVING.toSeconds()));
    }

    private Map<TopicPartition, OffsetAndMetadata> committed(Topics topics) {
        return Clients.await(
                admin().listConsumerGroupOffsets(topics.sinkGroup()).partitionsToOffsetAndMetadata());
    }

    private long behind(TopicPartition partition, Map<TopicPartition, OffsetAndMetadata> committed, long end) {
        OffsetAndMetadata offset = committed.get(partition);
        long from = offset == null ? 0 : offset.offset();
        return from >= end ? 0 : Math.max(0, end - probe(partition.topic()).skipGap(partition, from, end));
    }

    private synchronized Admin admin() {
        requireOpen();
        if (admin == null) {
            admin = clients.admin();
        }
        return admin;
    }

    private synchronized ChainProbe probe(String topic) {
        requireOpen();
        return probes.computeIfAbsent(topic, _ -> new ChainProbe(clients));
    }

    private void requireOpen() {
        if (closed) {
            throw Problem.failed("Zipper is stopping.");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        probes.values().forEach(ChainProbe::close);
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
