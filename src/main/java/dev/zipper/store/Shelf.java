package dev.zipper.store;

import dev.zipper.problem.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The records of one kind in a store, by number. A key is 13 bytes, big-endian: the epoch (4), the kind (1) and the
 * number (8). Each {@code reset} begins a new epoch, so that the old one's records can be deleted at leisure.
 */
public record Shelf(Store store, int epoch, char kind) {
    /** The epoch of the records that outlive a reset. */
    public static final int LASTING = 0;

    public static final int FIRST_EPOCH = 1;

    private static final int KEY_BYTES = 13;
    private static final int NUMBER_OFFSET = 5;

    /** Takes a shelf's records. */
    public interface Visitor {
        void visit(long number, byte[] value);
    }

    public byte @Nullable [] get(long number) {
        return store.get(key(epoch, kind, number));
    }

    /** A record that other state refers to. */
    public byte[] require(long number) {
        byte[] value = get(number);
        if (value == null) {
            throw Problem.failed(
                    "The state lacks its record %s%d. Its changelog topic has lost data: restore it from a backup."
                            .formatted(kind, number));
        }
        return value;
    }

    public void put(long number, byte[] value) {
        store.put(key(epoch, kind, number), value);
    }

    public void delete(long number) {
        store.delete(key(epoch, kind, number));
    }

    /** Visits every record, lowest number first. */
    public void forEach(Visitor visitor) {
        store.scan(key(epoch, kind, 0), key(epoch, kind, Long.MAX_VALUE), (key, value) -> {
            visitor.visit(ByteBuffer.wrap(key).getLong(NUMBER_OFFSET), value);
            return true;
        });
    }

    /** Deletes records of the epochs before this one while there is time, and says whether none is left. */
    public static boolean purge(Store store, int epoch, BooleanSupplier timeLeft) {
        List<byte[]> doomed = new ArrayList<>();
        store.scan(
                key(FIRST_EPOCH, '\0', 0),
                key(epoch, '\0', 0),
                (key, value) -> doomed.add(key) && timeLeft.getAsBoolean());
        doomed.forEach(store::delete);
        return doomed.isEmpty();
    }

    private static byte[] key(int epoch, char kind, long number) {
        return ByteBuffer.allocate(KEY_BYTES)
                .putInt(epoch)
                .put((byte) kind)
                .putLong(number)
                .array();
    }
}
