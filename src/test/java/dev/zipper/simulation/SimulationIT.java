package dev.zipper.simulation;

import dev.zipper.config.Habits;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Topics;
import dev.zipper.testing.SideBySide;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Set {@code -Dsimulation.realRuns} for more sequences, and {@code -Dsimulation.seed} for the first seed. */
class SimulationIT {
    @TestFactory
    List<DynamicTest> theRealServicesAgreeWithANaiveReplay(@TempDir Path dir) {
        long first = Long.getLong("simulation.seed", 1);
        int runs = Integer.getInteger("simulation.realRuns", 10);
        System.out.printf("Playing the seeds %d to %d on the real services%n", first, first + runs - 1);
        return SideBySide.tests(LongStream.range(first, first + runs).boxed().toList(), seed -> {
            try {
                play(seed, dir);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("With -Dsimulation.seed=" + seed + ": " + e, e);
            }
        });
    }

    private static void play(long seed, Path dir) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        String name = "simulated" + seed;
        RandomTable settings = new RandomTable(name, random);
        TableSettings table = new TableSettings(
                settings.table, new Topics(name, name + ".snapshots"), settings.partitions, null, Habits.NONE);
        try (RealRig rig = new RealRig(table, dir)) {
            Scenario scenario = new Scenario(settings, rig, random, false);
            scenario.play();
            if (random.nextInt(3) == 0) {
                scenario.undo();
            }
        }
    }
}
