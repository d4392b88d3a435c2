package dev.zipper.faults;

import static org.awaitility.Awaitility.await;

import dev.zipper.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Waits through outages. What takes longer than this counts as stuck. */
final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(4);

    private Patience() {}

    static void until(String what, Callable<Boolean> condition) {
        until(what, condition, done -> done);
    }

    static <T> T until(String what, Callable<T> probe, Predicate<T> done) {
        return await(what)
                .atMost(LIMIT)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .ignoreException(Problem.class)
                .until(probe, done);
    }
}
