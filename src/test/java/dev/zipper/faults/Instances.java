package dev.zipper.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.io.FileUtils;

/** The {@code serve} processes: two or three, each with a state folder that outlives it. */
final class Instances implements AutoCloseable {
    private static final List<String> NAMES = List.of("serve1", "serve2", "serve3");

    private final Site site;
    private final Gauges gauges;
    private final Random random;
    private final Map<String, Child> running = new ConcurrentSkipListMap<>();

    Instances(Site site, Gauges gauges, Random random) {
        this.site = site;
        this.gauges = gauges;
        this.random = random;
    }

    void join() {
        List<String> idle =
                NAMES.stream().filter(name -> !running.containsKey(name)).toList();
        start(idle.get(random.nextInt(idle.size())));
    }

    /** Sends SIGTERM to one that is at work. */
    void leave() {
        running.remove(catchAtWork()).stop();
    }

    int count() {
        return running.size();
    }

    void killIn(Phase phase) {
        String name = catchIn(phase);
        running.get(name).kill();
        start(name);
    }

    void loseState() throws IOException {
        String name = catchAtWork();
        running.get(name).kill();
        FileUtils.deleteDirectory(site.stateDir(name).toFile());
        start(name);
    }

    void loseAllState() throws IOException {
        running.values().forEach(Child::kill);
        for (String name : NAMES) {
            FileUtils.deleteDirectory(site.stateDir(name).toFile());
        }
        running.keySet().forEach(this::start);
    }

    /** Stops one that is at work, and wakes it once the others have all the tasks. */
    void freeze() throws IOException, InterruptedException {
        String name = catchAtWork();
        running.get(name).signal("STOP");
        Patience.until("the tasks of " + name + " have moved", () -> {
            requireAlive();
            List<String> workers = gauges.workers();
            return !workers.isEmpty() && !workers.contains(name);
        });
        Thread.sleep(random.nextInt(2_000));
        running.get(name).signal("CONT");
    }

    private String catchAtWork() {
        return catchIn(Phase.AT_WORK.get(random.nextInt(Phase.AT_WORK.size())));
    }

    /** Returns the moment that one is seen in the phase. */
    private String catchIn(Phase phase) {
        int times = 1 + random.nextInt(4);
        return Patience.until("a processor is " + phase, () -> lookFor(phase, times), Objects::nonNull);
    }

    private String lookFor(Phase phase, int times) throws InterruptedException {
        requireAlive();
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        running.forEach((name, child) -> {
            var _ = child.seenIn(phase, times).thenRun(() -> seen.add(name));
        });
        String first = seen.poll(10, SECONDS);
        running.values().forEach(Child::stopLooking);
        return first;
    }

    /** One that starts while Kafka is down ends with status 1, and is started again as a supervisor would. */
    void requireAlive() {
        running.forEach((name, child) -> {
            if (!child.alive()) {
                assertThat(child.exitStatus()).as("The exit status of %s", name).isEqualTo(1);
                System.out.println(name + " ended, and is started again");
                start(name);
            }
        });
    }

    private void start(String name) {
        running.put(name, site.serve(name));
    }

    @Override
    public void close() {
        running.values().forEach(Child::kill);
        running.clear();
    }
}
