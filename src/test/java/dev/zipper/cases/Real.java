package dev.zipper.cases;

import dev.zipper.config.TableSettings;
import dev.zipper.simulation.RealRig;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** Plays a story on the real broker, sink and database, with a table of two partitions. */
final class Real {
    /** The tags of the tests that the build runs with the JVM, the sink and the database in UTC+8 and in UTC-8. */
    static final String EAST = "east";

    static final String WEST = "west";

    private Real() {}

    static void play(String name, String settings, Path dir, BiConsumer<Story, RealRig> story) {
        TableSettings table = Story.table(name, 2, settings);
        try (RealRig rig = new RealRig(table, dir)) {
            story.accept(new Story(table.table(), rig, name.hashCode()), rig);
        }
    }
}
