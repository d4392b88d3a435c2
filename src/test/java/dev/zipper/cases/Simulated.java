package dev.zipper.cases;

import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Table;
import dev.zipper.simulation.SimulatedRig;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Plays a story on simulated rigs of one to four partitions, each with other delays and crashes. The table is {@code t}, and
 * the clock starts at noon on 2024-06-01, UTC. Set {@code -Dcases.seeds} for more rigs.
 */
final class Simulated {
    private static final int SEEDS = Integer.getInteger("cases.seeds", 8);

    private Simulated() {}

    static Table table(String settings) {
        return Story.table("t", 1, settings).table();
    }

    static void play(Consumer<Story> story) {
        play("", story);
    }

    static void play(String settings, Consumer<Story> story) {
        play(settings, (told, rig) -> story.accept(told));
    }

    static void play(BiConsumer<Story, SimulatedRig> story) {
        play("", story);
    }

    static void play(String settings, BiConsumer<Story, SimulatedRig> story) {
        for (int seed = 0; seed < SEEDS; seed++) {
            play(settings, seed, story);
        }
    }

    static void play(String settings, int seed, BiConsumer<Story, SimulatedRig> story) {
        TableSettings table = Story.table("t", 1 + seed % 4, settings);
        SplittableRandom seeds = new SplittableRandom(seed);
        SimulatedRig rig = new SimulatedRig(table.table(), table.partitions(), seeds.nextLong());
        try {
            story.accept(new Story(table.table(), rig, seeds.nextLong()), rig);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("With the seed " + seed + ": " + e, e);
        }
    }
}
