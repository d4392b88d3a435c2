package dev.zipper.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import dev.zipper.setup.Setup;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

/** Snapshot topics from which rows could go missing without a trace. */
class TopicCheckIT {
    @Test
    void aCompactedSnapshotTopicIsRefused() {
        try (Admin admin = new Clients(TestStack.shared().settings()).admin()) {
            Clients.await(admin.createTopics(List.of(new NewTopic("compacted.snapshots", 2, (short) 1)
                            .configs(Map.of("cleanup.policy", "compact,delete"))))
                    .all());
            Topics topics = setUp("compacted");
            assertThatThrownBy(() -> TopicCheck.partitions(admin, topics))
                    .isInstanceOf(Problem.class)
                    .hasMessageContainingAll("compacted.snapshots", "cleanup.policy=delete");
        }
    }

    @Test
    void addedPartitionsAreRefused() {
        try (Admin admin = new Clients(TestStack.shared().settings()).admin()) {
            Topics topics = setUp("grown");
            assertThat(TopicCheck.partitions(admin, topics)).isEqualTo(4);
            Clients.await(admin.createPartitions(Map.of(topics.snapshots(), NewPartitions.increaseTo(5)))
                    .all());
            await().untilAsserted(() -> assertThatThrownBy(() -> TopicCheck.partitions(admin, topics))
                    .hasMessageContaining("must have 4 partitions, and has 5"));
        }
    }

    private static Topics setUp(String name) {
        Settings parsed = SettingsFile.parse("tables: {" + name + ": {key: [id]}}", Path.of("."));
        Settings stack = TestStack.shared().settings();
        new Setup(new Settings(
                        stack.kafka(), stack.registry(), stack.connect(), null, stack.omitted(), parsed.tables()))
                .run();
        return parsed.table(name).topics();
    }
}
