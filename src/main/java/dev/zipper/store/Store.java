package dev.zipper.store;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Bytes by key. Its writes commit together with the output and the input offsets. */
public interface Store {
    byte @Nullable [] get(byte[] key);

    void put(byte[] key, byte[] value);

    void delete(byte[] key);

    /** Visits the records from one key to another, both included, in unsigned order, until the visitor says false. */
    void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor);
}
