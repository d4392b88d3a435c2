package dev.zipper.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Set {@code -Dsimulation.runs} for more sequences, and {@code -Dsimulation.seed} for the first seed. */
class SimulationTest {
    @Test
    void theProtocolAgreesWithANaiveReplay() {
        long first = Long.getLong("simulation.seed", 1);
        int runs = Integer.getInteger("simulation.runs", 600);
        System.out.printf("Simulating the seeds %d to %d%n", first, first + runs - 1);
        for (long seed = first; seed < first + runs; seed++) {
            try {
                simulate(seed);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("With -Dsimulation.seed=" + seed + ": " + e, e);
            }
        }
    }

    private static void simulate(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        RandomTable settings = new RandomTable("simulated", random);
        SimulatedRig rig = new SimulatedRig(settings.table, settings.partitions, random.nextLong());
        Scenario scenario = new Scenario(settings, rig, random, true);
        scenario.play();
        assertThat(rig.storedBytes())
                .as("marks, adopted rows and commands once every run has ended")
                .doesNotContainKeys('M', 'A', 'C');
        if (random.nextInt(3) == 0) {
            rig.forgetOffsets();
            scenario.undo();
            assertThat(rig.storedBytes())
                    .as("keys, timelines and rows once every date is retracted")
                    .doesNotContainKeys('K', 'T', 'R');
        }
    }
}
