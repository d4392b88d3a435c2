package dev.zipper.stream;

import org.jspecify.annotations.Nullable;

/** The Kafka transaction that a stream thread's writes belong to, whether or not its producer has begun it yet. */
final class Transaction {
    private static final ThreadLocal<@Nullable Transaction> CURRENT = new ThreadLocal<>();

    private volatile boolean committed;

    private Transaction() {}

    /** Null on a thread that has no {@link FencedProducer}. */
    static @Nullable Transaction ofThisThread() {
        return CURRENT.get();
    }

    /** Ends this thread's transaction; what the thread writes from now on belongs to the next. */
    static void end(boolean committed) {
        Transaction ended = CURRENT.get();
        if (ended != null) {
            ended.committed = committed;
        }
        CURRENT.set(new Transaction());
    }

    boolean committed() {
        return committed;
    }
}
