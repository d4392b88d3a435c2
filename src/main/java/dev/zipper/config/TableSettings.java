package dev.zipper.config;

import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One table's settings.
 *
 * @param partitions of the snapshot topic, if {@code setup} has to create it
 * @param schema the Avro schema that {@code load} writes with
 *
 */
public record TableSettings(
        Table table,
        Topics topics,
        int partitions,
        @Nullable Schema schema,
        Habits habits) {
    public String name() {
        return table.name();
    }
}
