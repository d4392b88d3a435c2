package dev.zipper.sink;

import dev.zipper.problem.Problem;
import java.time.Duration;

/** Paces the tries at something that takes a while, and ends them at a limit. */
final class Deadline {
    private static final long PAUSE_MILLIS = 50;

    private final long endNanos;

    Deadline(Duration limit) {
        this.endNanos = System.nanoTime() + limit.toNanos();
    }

    boolean lasts() {
        return System.nanoTime() - endNanos < 0;
    }

    /** Waits a moment, and says whether to try again. */
    boolean pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.failed("Interrupted while waiting for Kafka Connect.", e);
        }
        return lasts();
    }
}
