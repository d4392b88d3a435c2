package dev.zipper.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.Closer;
import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import dev.zipper.local.LocalSettings;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.setup.Setup;
import dev.zipper.sink.Sinks;
import dev.zipper.testing.Cli;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Deals out faults while the workload flows, and checks the warehouse at each rest. Nobody repairs anything. */
final class Harness implements AutoCloseable {
    final Multiset<Fault> dealt = ConcurrentHashMultiset.create();

    private final Site site;
    private final Random random;
    private final Closer opened = Closer.create();
    private final ExecutorService lanes = Executors.newCachedThreadPool();
    private final Services services;
    private final Gauges gauges;
    private final Instances instances;
    private Settings embedded;
    private Workload workload;
    private Compaction compaction;
    private KilledLoad killedLoad;

    Harness(Site site, long seed) {
        this.site = site;
        random = new Random(seed);
        services = new Services(site);
        gauges = new Gauges(site);
        instances = new Instances(site, gauges, new Random(random.nextLong()));
        opened.register(services::close);
        opened.register(gauges::close);
        opened.register(instances::close);
    }

    void start() throws Exception {
        together(
                List.of(() -> start(Section.KAFKA, Section.CONNECT), () -> start(Section.REGISTRY, Section.WAREHOUSE)));
        embedded = LocalSettings.only(site.settings, Section.values());
        new Setup(embedded).run();
        instances.join();
        instances.join();
        Upstream upstream = new Upstream(site);
        opened.register(upstream::close);
        workload = new Workload(new Random(random.nextLong()), upstream);
        killedLoad = new KilledLoad(site, gauges);
        compaction = new Compaction(site, gauges.admin);
    }

    private Void start(Section first, Section second) throws Exception {
        services.start(first);
        services.start(second);
        return null;
    }

    /** Deals the faults of each lane in their order, and then rests. */
    void round(List<Fault> faults) throws Exception {
        AtomicInteger instanceFaults = new AtomicInteger();
        int total = of(Fault.Lane.INSTANCES, faults).size();
        AtomicInteger lanesLeft = new AtomicInteger(3);
        List<Callable<Void>> work = new ArrayList<>();
        for (Fault.Lane lane : List.of(Fault.Lane.INSTANCES, Fault.Lane.KAFKA, Fault.Lane.STORES)) {
            Random own = new Random(random.nextLong());
            List<Fault> mine = of(lane, faults);
            work.add(() -> {
                for (int i = 0; i < mine.size(); i++) {
                    // The other lanes spread their faults over those of the instances.
                    int due = lane == Fault.Lane.INSTANCES ? 0 : (i * total + own.nextInt(total)) / (mine.size() + 1);
                    while (instanceFaults.get() < due) {
                        Thread.sleep(100);
                    }
                    deal(mine.get(i), own);
                    if (lane == Fault.Lane.INSTANCES) {
                        instanceFaults.incrementAndGet();
                        awaitChanges(own.nextInt(3));
                    }
                }
                lanesLeft.decrementAndGet();
                return null;
            });
        }
        int loads = of(Fault.Lane.UPSTREAM, faults).size();
        work.add(() -> {
            for (int killed = 0; lanesLeft.get() > 0 || killed < loads; ) {
                if (killed < loads
                        && instanceFaults.get() > killed * total / loads
                        && killedLoad.run(workload.nextDate())) {
                    note(Fault.LOAD_KILLED);
                    killed++;
                }
                feed();
            }
            return null;
        });
        together(work);
        rest(instances::requireAlive);
    }

    /** Lets the history grow between faults. With no change between them, one falls into the recovery from another. */
    private void awaitChanges(int count) {
        long wanted = gauges.summary().changes() + count;
        Patience.until("snapshots are applied again", () -> {
            instances.requireAlive();
            return gauges.summary().changes() >= wanted;
        });
    }

    private void feed() throws Exception {
        if (gauges.summary().handled() + 3 > workload.lastOffset()) {
            workload.step();
        } else {
            Thread.sleep(100);
        }
    }

    private static List<Fault> of(Fault.Lane lane, List<Fault> faults) {
        return faults.stream().filter(fault -> fault.lane == lane).toList();
    }

    private void deal(Fault fault, Random own) throws Exception {
        Fault done = fault;
        switch (fault) {
            case KILL_WHILE_MATCHING -> instances.killIn(Phase.MATCHING);
            case KILL_WHILE_COUNTING -> instances.killIn(Phase.COUNTING);
            case KILL_WHILE_APPLYING -> instances.killIn(Phase.APPLYING);
            case KILL_WHILE_COMMITTING -> instances.killIn(Phase.COMMITTING);
            case KILL_WHILE_RESTORING -> instances.killIn(Phase.RESTORING);
            case STATE_FOLDER_LOST -> instances.loseState();
            case FROZEN_UNTIL_TASKS_MOVED -> instances.freeze();
            case INSTANCE_JOINS, INSTANCE_LEAVES -> done = joinOrLeave();
            case BROKER_KILLED -> outage(Section.KAFKA, own);
            case CONNECT_KILLED -> outage(Section.CONNECT, own);
            case REGISTRY_KILLED -> outage(Section.REGISTRY, own);
            case DATABASE_KILLED -> outage(Section.WAREHOUSE, own);
            default -> throw new IllegalArgumentException(fault.name());
        }
        note(done);
    }

    private Fault joinOrLeave() {
        if (instances.count() < 3) {
            instances.join();
            return Fault.INSTANCE_JOINS;
        }
        instances.leave();
        return Fault.INSTANCE_LEAVES;
    }

    private void outage(Section section, Random own) throws Exception {
        Thread.sleep(own.nextInt(3_000));
        services.kill(section);
        Thread.sleep(500 + own.nextInt(3_000));
        services.start(section);
    }

    /** The next round runs on what this restores. */
    void restoreAfterCompaction() throws Exception {
        compaction.awaitMore();
        instances.loseAllState();
        try (Sinks sinks = new Sinks(embedded)) {
            new Referee(site).reload(sinks);
        }
        note(Fault.RESTORE_AFTER_COMPACTION);
    }

    /** Hands all the data to one {@code local}, kills that in the middle of its work so many times, and rests. */
    void killLocal(int times) throws Exception {
        instances.close();
        services.close();
        AtomicReference<Child> local = new AtomicReference<>(startLocal());
        AtomicInteger left = new AtomicInteger(times);
        together(List.of(
                () -> {
                    for (; left.get() > 0; left.decrementAndGet()) {
                        Phase phase = Phase.AT_WORK.get((times - left.get()) % Phase.AT_WORK.size());
                        local.get().seenIn(phase, 1).get(4, TimeUnit.MINUTES).kill();
                        note(Fault.LOCAL_KILLED);
                        local.set(startLocal());
                    }
                    return null;
                },
                () -> {
                    while (left.get() > 0) {
                        feed();
                    }
                    return null;
                }));
        rest(() -> assertThat(local.get().alive()).isTrue());
    }

    private Child startLocal() {
        Child local = site.start("local");
        opened.register(local::kill);
        assertThat(local.comesUp()).as("local starts; see its log").isTrue();
        return local;
    }

    private void rest(Runnable meanwhile) throws Exception {
        Patience.until(
                "all that was sent is loaded",
                () -> {
                    meanwhile.run();
                    return gauges.summary();
                },
                summary -> summary.handled() > workload.lastOffset() && summary.loaded() == summary.changes());
        Cli.Result status = Cli.runBare("-c", site.configuration("harness"), "status", "--json");
        for (JsonNode entry : new JsonMapper().readTree(status.out())) {
            String run = entry.path("run").asText();
            if (run.startsWith(Run.LOAD_PREFIX) && entry.path("state").asText().equals("receiving")) {
                workload.write(
                        "discarded",
                        new Control.Discard(LocalDate.parse(entry.path("date").asText()), run));
            } else {
                assertThat(entry.path("state").asText())
                        .as("%s", entry)
                        .isIn("loaded", "replaced", "retracted", "discarded");
            }
        }
        List<String> expected = workload.expected();
        new Referee(site).check(expected);
        say("at rest, all " + expected.size() + " versions are right, after " + workload);
    }

    private void together(List<Callable<Void>> work) throws Exception {
        CompletionService<Void> ended = new ExecutorCompletionService<>(lanes);
        work.forEach(ended::submit);
        for (int left = work.size(); left > 0; left--) {
            ended.take().get();
        }
    }

    private void note(Fault fault) {
        dealt.add(fault);
        say(dealt.size() + " " + fault);
    }

    private static void say(String text) {
        System.out.println(LocalTime.now(ZoneOffset.UTC).withNano(0) + " " + text);
    }

    @Override
    public void close() throws IOException {
        lanes.shutdownNow();
        opened.close();
    }
}
