package dev.zipper.stream;

import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** What the processors of one stream thread and its consumer tell each other. Kafka Streams has no way for that. */
final class Pace {
    private static final ThreadLocal<Pace> CURRENT = ThreadLocal.withInitial(Pace::new);

    /** Partitions that must not be read at present. */
    final Set<TopicPartition> withheld = new HashSet<>();

    /** Partitions that have more records than were polled. */
    final Set<TopicPartition> behind = new HashSet<>();

    /** How many processors have work that needs no input, so that a poll must not wait. */
    int busy;

    private Pace() {}

    static Pace ofThisThread() {
        return CURRENT.get();
    }
}
