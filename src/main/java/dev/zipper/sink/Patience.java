package dev.zipper.sink;

import dev.zipper.problem.Problem;
import java.time.Duration;

/** Paces the tries at something that takes a while, and ends them at a limit. */
final class Patience {
    private static final long PAUSE_MILLIS = 50;

    private final long deadline;

    Patience(Duration limit) {
        this.deadline = System.nanoTime() + limit.toNanos();
    }

    boolean lasts() {
        return System.nanoTime() - deadline < 0;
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
