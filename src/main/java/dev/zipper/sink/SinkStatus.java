package dev.zipper.sink;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a table's sink is doing.
 *
 * @param error one line on why it has failed; null in the other states
 * @param lag at most how many chain records it has yet to write; 0 exactly when it has written them all
 */
public record SinkStatus(State state, @Nullable String error, long lag) {
    @Override
    public String toString() {
        return "%s, lag %,d".formatted(state.name().toLowerCase(Locale.ROOT), lag);
    }

    /** The state of the connector and its tasks together. */
    public enum State {
        RUNNING,
        /** Created or restarted, and not yet running. */
        STARTING,
        /** Paused or stopped by an operator. */
        PAUSED,
        FAILED,
        /** Connect has no such connector. */
        MISSING
    }
}
