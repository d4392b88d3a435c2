package dev.zipper.stream;

import dev.zipper.store.Store;
import java.util.function.BiPredicate;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A changelogged Kafka Streams store, which the processor writes directly so that the next row meets what it wrote. */
record StreamStore(KeyValueStore<Bytes, byte[]> store) implements Store {
    static StreamStore of(ProcessorContext<?, ?> context, String name) {
        return new StreamStore(context.getStateStore(name));
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return store.get(Bytes.wrap(key));
    }

    @Override
    public void put(byte[] key, byte[] value) {
        store.put(Bytes.wrap(key), value);
    }

    /** The store's own {@code delete} would read the old value first. */
    @Override
    public void delete(byte[] key) {
        store.put(Bytes.wrap(key), null);
    }

    @Override
    public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
        try (KeyValueIterator<Bytes, byte[]> records = store.range(Bytes.wrap(from), Bytes.wrap(to))) {
            for (boolean more = true; more && records.hasNext(); ) {
                KeyValue<Bytes, byte[]> record = records.next();
                more = visitor.test(record.key.get(), record.value);
            }
        }
    }
}
