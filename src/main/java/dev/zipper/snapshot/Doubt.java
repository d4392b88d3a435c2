package dev.zipper.snapshot;

import dev.zipper.protocol.Finding;

/**
 * Records that may have belonged to any snapshot. A count would show that they are missing, so they matter only to a
 * snapshot without one.
 *
 * @param undated rejects whose date cannot be read
 * @param expired whether part of the topic was lost before it was read
 */
record Doubt(Finding undated, boolean expired) {
    static final Doubt NONE = new Doubt(Finding.NONE, false);
    static final Doubt EXPIRED = new Doubt(Finding.NONE, true);

    Doubt plus(Doubt other) {
        return new Doubt(undated.plus(other.undated), expired || other.expired);
    }
}
