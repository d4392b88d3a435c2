package dev.zipper.faults;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs inside a processor, and samples the stacks of its Kafka Streams threads while it has an order. The order {@code
 * PHASE N TOKEN} makes it print the token when it sees that phase for the Nth time; an empty one calls it off.
 */
final class Lookout {
    private static final long PAUSE_NANOS = 2_000_000;

    private volatile String order = "";

    void follow(String line) {
        order = line;
        if (!line.isEmpty()) {
            new Thread(() -> watch(line), "lookout").start();
        }
    }

    private void watch(String mine) {
        List<String> words = Splitter.on(' ').splitToList(mine);
        Phase phase = Phase.valueOf(words.getFirst());
        for (int left = Integer.parseInt(words.get(1)); order.equals(mine); LockSupport.parkNanos(PAUSE_NANOS)) {
            if (sees(phase) && --left == 0) {
                System.out.println(words.get(2));
                return;
            }
        }
    }

    private static boolean sees(Phase phase) {
        Thread[] threads = new Thread[2 * Thread.activeCount()];
        String name = phase == Phase.RESTORING ? ".*-StateUpdater-\\d+" : ".*-StreamThread-\\d+";
        return Arrays.stream(threads, 0, Thread.enumerate(threads))
                .filter(thread -> thread.getState() == Thread.State.RUNNABLE || phase == Phase.COMMITTING)
                .filter(thread -> thread.getName().matches(name))
                .anyMatch(thread -> phase.showsIn(thread.getStackTrace()));
    }
}
