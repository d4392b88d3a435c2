package dev.zipper.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeoutException;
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
        start(pick(NAMES.stream().filter(name -> !running.containsKey(name)).toList()));
    }

    void leave() {
        Child leaver = running.remove(awaitWorker());
        leaver.stop();
    }

    int count() {
        return running.size();
    }

    /** Kills the first that is seen in the phase, and starts it again. */
    void killIn(Phase phase) {
        int times = 1 + random.nextInt(phase == Phase.RESTORING ? 1 : 4);
        Patience.until("a processor is " + phase, () -> {
            requireAlive();
            CompletableFuture<Object> seen = CompletableFuture.anyOf(running.values().stream()
                    .map(child -> child.seenIn(phase, times))
                    .toArray(CompletableFuture<?>[]::new));
            try {
                Child victim = (Child) seen.get(10, SECONDS);
                victim.kill();
                List.copyOf(running.keySet()).stream()
                        .filter(name -> running.get(name).equals(victim))
                        .forEach(this::start);
                return true;
            } catch (TimeoutException notYet) {
                return false;
            } finally {
                running.values().forEach(Child::stopLooking);
            }
        });
    }

    void loseState() throws IOException {
        String name = awaitWorker();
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

    /** Stops one that has tasks, and wakes it once the others have them all. */
    void freeze() throws IOException, InterruptedException {
        String name = awaitWorker();
        running.get(name).signal("STOP");
        Patience.until("the tasks of " + name + " have moved", () -> {
            requireAlive();
            List<String> workers = gauges.workers();
            return !workers.isEmpty() && !workers.contains(name);
        });
        Thread.sleep(random.nextInt(2_000));
        running.get(name).signal("CONT");
    }

    private String awaitWorker() {
        List<String> workers = Patience.until(
                "a processor has tasks",
                () -> {
                    requireAlive();
                    return gauges.workers().stream()
                            .filter(running::containsKey)
                            .toList();
                },
                found -> !found.isEmpty());
        return pick(workers);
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
        running.put(name, site.serve(name, Child.SMALL));
    }

    private String pick(List<String> names) {
        return names.get(random.nextInt(names.size()));
    }

    @Override
    public void close() {
        running.values().forEach(Child::kill);
        running.clear();
    }
}
