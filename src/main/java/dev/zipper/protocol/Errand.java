package dev.zipper.protocol;

import dev.zipper.column.Catalog;

/**
 * Work that can block or fail, and so happens outside the stream threads. Each is tried until it succeeds, may be done
 * twice, and ends in a {@link Report}.
 */
public sealed interface Errand {
    /** The errands of one lane run one after the other. */
    enum Lane implements Spelt {
        BARRIER,
        WAREHOUSE,
        SINK
    }

    default Lane lane() {
        return switch (this) {
            case Barrier _ -> Lane.BARRIER;
            case Prepare _, Clear _ -> Lane.WAREHOUSE;
            case Load _ -> Lane.SINK;
        };
    }

    /**
     * Takes the end of the control topic, then the ends of the snapshot topic, and waits until the committed offsets
     * reach those. By then every row before them is in a store or in the inbox, ahead of any later command.
     */
    record Barrier(long round) implements Errand {}

    /**
     * Fits the warehouse table to a catalog, and registers the chain's schemas.
     *
     * @param first whether the history has had no columns before
     */
    record Prepare(int epoch, Catalog catalog, boolean first) implements Errand {}

    /** Waits until the sink has written all that is now in the chain topic, which has every change up to this one. */
    record Load(long change) implements Errand {}

    /**
     * Empties the chain topic for a reset.
     *
     * @param emptyTarget whether the warehouse table is the one that the history wrote
     */
    record Clear(int epoch, boolean emptyTarget) implements Errand {}
}
