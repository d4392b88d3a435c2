package dev.zipper.formats;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import dev.zipper.stream.TableMeters;
import dev.zipper.stream.TableTopology;
import dev.zipper.stream.Wiring;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.Test;

/** Kafka Streams finds a table's state by the application's id, the numbers of its sub-topologies and its stores' names. */
class TopologyNamesTest {
    private static final Topics TOPICS = new Topics("t", "t.snapshots");

    @Test
    void tasksAndStoresKeepTheirNames() {
        Table table = new Table("t", Roles.keyedBy(List.of("id")), ChainShape.defaults("t"), Rules.DEFAULTS);
        TopologyDescription topology = TableTopology.of(new Wiring(
                        table, TOPICS, 1, true, null, null, null, TableMeters.of(new SimpleMeterRegistry(), "t")))
                .describe();
        Golden.of(
                        "topology.txt",
                        () -> topology.subtopologies().stream()
                                .map(TopologyNamesTest::describe)
                                .sorted()
                                .toList())
                .assertUnchanged();
    }

    private static String describe(TopologyDescription.Subtopology part) {
        Set<String> names = new TreeSet<>();
        for (TopologyDescription.Node node : part.nodes()) {
            if (node instanceof TopologyDescription.Source source) {
                source.topicSet().forEach(topic -> names.add("reads " + topic));
            } else if (node instanceof TopologyDescription.Processor processor) {
                processor.stores().forEach(store -> names.add("stores " + store));
            } else if (node instanceof TopologyDescription.Sink sink) {
                names.add("writes " + sink.topic());
            }
        }
        return TOPICS.application() + " " + part.id() + " " + names;
    }
}
