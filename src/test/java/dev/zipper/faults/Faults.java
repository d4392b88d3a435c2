package dev.zipper.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fault runs, which {@code mvn verify} leaves out: name one, as in {@code mvn test -Dtest='Faults#longRun'}. The
 * property {@code seed} repeats a schedule and its workload, though not the processes' timing. After a failure the folder
 * stays, with every process's log.
 */
class Faults {
    private final long seed = Long.getLong("seed", new Random().nextLong());

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path dir;

    @Test
    void quick() throws Exception {
        try (Harness harness = start()) {
            harness.start();
            harness.round(List.of(
                    Fault.KILL_WHILE_APPLYING,
                    Fault.FROZEN_UNTIL_TASKS_MOVED,
                    Fault.STATE_FOLDER_LOST,
                    Fault.KILL_WHILE_MATCHING,
                    Fault.BROKER_KILLED,
                    Fault.DATABASE_KILLED,
                    Fault.REGISTRY_KILLED,
                    Fault.LOAD_KILLED));
            harness.killLocal(1);
        }
    }

    @Test
    void longRun() throws Exception {
        Random random = new Random(seed);
        try (Harness harness = start()) {
            harness.start();
            for (int round = 0; round < Integer.getInteger("rounds", 5); round++) {
                if (round > 0 && round % 2 == 0) {
                    harness.restoreAfterCompaction();
                }
                List<Fault> faults = new ArrayList<>();
                for (Fault fault : Fault.values()) {
                    faults.addAll(Collections.nCopies(fault.perRound, fault));
                }
                Collections.shuffle(faults, random);
                harness.round(faults);
            }
            harness.killLocal(4);
            TreeMap<Fault, Integer> counts = new TreeMap<>();
            harness.dealt.forEachEntry(counts::put);
            System.out.println(harness.dealt.size() + " faults: " + counts);
            assertThat(counts).containsKeys(Fault.values());
        }
    }

    private Harness start() throws Exception {
        System.out.println("Seed " + seed + ", logs in " + dir);
        return new Harness(new Site(dir), seed);
    }
}
