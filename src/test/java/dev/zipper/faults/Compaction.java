package dev.zipper.faults;

import com.google.common.base.Splitter;
import dev.zipper.kafka.Clients;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** Hurries the compaction of the chain and the changelogs, and reads from the broker's own checkpoint that it has run. */
final class Compaction {
    private static final List<String> TOPICS =
            List.of("t.chain", "zipper-t-keys-changelog", "zipper-t-rows-changelog", "zipper-t-coordinator-changelog");

    private final Site site;
    private Map<String, Long> cleaned = Map.of();

    Compaction(Site site, Admin admin) {
        this.site = site;
        List<AlterConfigOp> eager = List.of(
                new AlterConfigOp(new ConfigEntry("segment.ms", "10000"), AlterConfigOp.OpType.SET),
                new AlterConfigOp(new ConfigEntry("min.cleanable.dirty.ratio", "0.01"), AlterConfigOp.OpType.SET));
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        TOPICS.forEach(topic -> changes.put(new ConfigResource(ConfigResource.Type.TOPIC, topic), eager));
        Patience.until("the changelogs exist", () -> {
            Clients.await(admin.incrementalAlterConfigs(changes).all());
            return true;
        });
    }

    /** Waits until every partition is compacted further than it was at the last call. */
    void awaitMore() {
        int partitions = (TOPICS.size() - 1) * site.table().partitions() + 1;
        Map<String, Long> before = cleaned;
        cleaned = Patience.until(
                "compaction has run",
                this::checkpoint,
                now -> now.size() == partitions
                        && now.keySet().stream().allMatch(name -> now.get(name) > before.getOrDefault(name, 0L)));
        System.out.println("Compacted up to " + cleaned);
    }

    /** After two lines of header, each line has a topic, a partition and the first offset that is not compacted. */
    private Map<String, Long> checkpoint() throws IOException {
        Map<String, Long> offsets = new HashMap<>();
        for (String line : Files.readAllLines(site.data().resolve("kafka/cleaner-offset-checkpoint"))) {
            List<String> words = Splitter.on(' ').splitToList(line);
            if (TOPICS.contains(words.getFirst())) {
                offsets.put(words.getFirst() + "-" + words.get(1), Long.parseLong(words.get(2)));
            }
        }
        return offsets;
    }
}
