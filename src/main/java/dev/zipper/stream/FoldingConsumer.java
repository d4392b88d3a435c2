package dev.zipper.stream;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import dev.zipper.partition.Batch;
import dev.zipper.problem.Problem;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The main consumer of a stream thread. It folds what a poll brings from each partition of the snapshot topic into one
 * record, so that one call of {@code process} matches thousands of rows and stores their marks, all of which commit with
 * the offset. Kafka Streams has no hook before a commit in which marks could be written otherwise.
 *
 * <p>A batch has the offset of its first record, which is what Streams commits while it is still buffered. Where a poll
 * passed only transaction markers the batch is empty, so that the committed offset still reaches the partition's end.
 * A batch whose schema the registry has not given yet is put back, and its partition rests for a moment.
 */
final class FoldingConsumer extends KafkaConsumer<byte[], byte[]> {
    private static final long LOOKUP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** While records have come lately, polls are short, so that the commit that is due is not put off. */
    private static final long LATELY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final Duration SHORT_POLL = Duration.ofMillis(20);

    /** After this long, polls are long, so that idle tables cost little. A record ends the poll at once. */
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final Duration IDLE_POLL = Duration.ofSeconds(1);

    private final Wiring wiring;
    private final ReadAhead readAhead;
    private final Map<TopicPartition, Long> expectedOffsets = new HashMap<>();
    private final Map<TopicPartition, Long> restingUntil = new HashMap<>();
    private final Set<TopicPartition> pausedHere = new HashSet<>();
    private long lastRecordsAt = System.nanoTime();

    FoldingConsumer(Map<String, Object> properties, Wiring wiring) {
        this(properties, wiring, new ReadAhead(wiring));
    }

    private FoldingConsumer(Map<String, Object> properties, Wiring wiring, ReadAhead readAhead) {
        super(properties, disguised(new ByteBufferDeserializer()), disguised(readAhead));
        this.wiring = wiring;
        this.readAhead = readAhead;
    }

    /** Keys and values stay in the buffers that they came in, which saves a copy of every row. */
    @SuppressWarnings("unchecked") // poll() hands on only records that hold arrays.
    private static Deserializer<byte[]> disguised(Deserializer<?> deserializer) {
        return (Deserializer<byte[]>) deserializer;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        Pace pace = Pace.ofThisThread();
        withhold(pace.withheld);

        readAhead.beginPoll();
        @SuppressWarnings("unchecked") // See disguised().
        ConsumerRecords<ByteBuffer, Object> polled = (ConsumerRecords<ByteBuffer, Object>)
                (ConsumerRecords<?, ?>) super.poll(pace.busy > 0 ? Duration.ZERO : patience(timeout));
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> nextOffsets = new HashMap<>();
        long deadline = System.nanoTime() + LOOKUP_NANOS;
        polled.nextOffsets().forEach((partition, next) -> {
            lastRecordsAt = System.nanoTime();
            List<ConsumerRecord<ByteBuffer, Object>> fetched = polled.records(partition);
            if (partition.topic().equals(wiring.topics().snapshots())) {
                Batch batch = fold(partition, fetched, next.offset(), deadline);
                if (batch == null) {
                    return;
                }
                if (currentLag(partition).orElse(0) > 0) {
                    pace.behind.add(partition);
                } else {
                    pace.behind.remove(partition);
                }
                records.put(partition, List.of(record(partition, batch.firstOffset(), null, new BatchHeader(batch))));
            } else if (!fetched.isEmpty()) {
                records.put(
                        partition,
                        fetched.stream()
                                .map(one -> record(partition, one.offset(), (ByteBuffer) one.value()))
                                .toList());
            }
            nextOffsets.put(partition, next);
        });
        return new ConsumerRecords<>(records, nextOffsets);
    }

    /** Kafka Streams pauses the partitions of a task that it restores, and must soon see that it is done. */
    private Duration patience(Duration asked) {
        long quiet = System.nanoTime() - lastRecordsAt;
        if (quiet < LATELY_NANOS) {
            return Comparators.min(asked, SHORT_POLL);
        }
        return quiet > IDLE_NANOS && !asked.isZero() && paused().isEmpty() ? IDLE_POLL : asked;
    }

    private void withhold(Set<TopicPartition> withheld) {
        restingUntil.values().removeIf(until -> until - System.nanoTime() < 0);
        if (withheld.isEmpty() && restingUntil.isEmpty() && pausedHere.isEmpty()) {
            return;
        }
        Set<TopicPartition> assigned = assignment();
        Set<TopicPartition> wanted = Sets.intersection(Sets.union(withheld, restingUntil.keySet()), assigned);
        resume(Sets.difference(Sets.intersection(pausedHere, assigned), wanted));
        pause(wanted);
        pausedHere.clear();
        pausedHere.addAll(wanted);
    }

    private @Nullable Batch fold(
            TopicPartition partition, List<ConsumerRecord<ByteBuffer, Object>> fetched, long next, long deadline) {
        long first = fetched.isEmpty() ? next - 1 : fetched.getFirst().offset();
        try {
            Batch.Log log = Objects.equals(expectedOffsets.get(partition), first)
                    ? null
                    : wiring.logs().apply(partition);
            Batch batch = new Batch(fetched, next, log, ref -> wiring.layouts().layout(ref, deadline));
            expectedOffsets.put(partition, next);
            return batch;
        } catch (LayoutLookup.NotYet | Problem e) {
            seek(partition, first);
            restingUntil.put(partition, System.nanoTime() + REST_NANOS);
            return null;
        }
    }

    private static ConsumerRecord<byte[], byte[]> record(
            TopicPartition partition, long offset, @Nullable ByteBuffer value, Header... headers) {
        return new ConsumerRecord<>(
                partition.topic(),
                partition.partition(),
                offset,
                ConsumerRecord.NO_TIMESTAMP,
                TimestampType.NO_TIMESTAMP_TYPE,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                null,
                Utils.toNullableArray(value),
                new RecordHeaders(headers),
                Optional.empty());
    }
}
