package dev.zipper.stream;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.jspecify.annotations.Nullable;

/**
 * A transactional RocksDB store that keeps a write only if its Kafka transaction has committed.
 *
 * <p>Kafka Streams 4.4 also commits a task's stores after a transaction that has failed, as when it shuts down, and does not
 * wipe transactional ones afterwards. The next start would take the aborted writes for state. This store refuses such a
 * commit; Streams then closes it, which drops what is buffered, and the changelog supplies whatever did commit.
 */
final class CommittedStore extends RocksDBStore {
    private static final String METRICS_SCOPE = "rocksdb";

    /** The transaction of the first write that is not known to have committed, or else of the last. */
    private @Nullable Transaction writtenIn;

    private CommittedStore(String name) {
        super(name, METRICS_SCOPE);
    }

    record Supplier(String name) implements KeyValueBytesStoreSupplier {
        @Override
        public KeyValueStore<Bytes, byte[]> get() {
            return new CommittedStore(name);
        }

        @Override
        public String metricsScope() {
            return METRICS_SCOPE;
        }
    }

    /** The only write that {@link StreamStore} makes. */
    @Override
    public synchronized void put(Bytes key, byte @Nullable [] value) {
        if (writtenIn == null || writtenIn.committed()) {
            writtenIn = Transaction.ofThisThread();
        }
        super.put(key, value);
    }

    @Override
    public synchronized void commit(Map<TopicPartition, Long> changelogOffsets) {
        if (writtenIn != null && !writtenIn.committed()) {
            throw new ProcessorStateException(
                    "Store " + name() + " drops the writes of a transaction that has failed.");
        }
        super.commit(changelogOffsets);
    }

    /** A task that is revived opens the same store again. */
    @Override
    public synchronized void close() {
        writtenIn = null;
        super.close();
    }
}
