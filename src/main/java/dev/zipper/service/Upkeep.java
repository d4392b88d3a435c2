package dev.zipper.service;

import dev.zipper.config.TableSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table's chores: restart its sink if that has failed, and delete what has been read of its inbox and its reports. */
final class Upkeep {
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

    private final TableSettings table;
    private final Shared shared;
    private final Offsets offsets;
    private final Map<String, Map<Integer, Long>> purged = new HashMap<>();
    private CompletableFuture<Void> round = CompletableFuture.completedFuture(null);

    Upkeep(TableSettings table, Shared shared, Offsets offsets) {
        this.table = table;
        this.shared = shared;
        this.offsets = offsets;
    }

    /** Does the chores in the background, unless the last round is still going. */
    void start() {
        if (round.isDone()) {
            round = CompletableFuture.runAsync(this::run, shared.threads);
        }
    }

    private void run() {
        attempt(() -> purge(table.topics().inbox()));
        attempt(() -> purge(table.topics().reports()));
        if (shared.warehouse != null) {
            attempt(() -> shared.sinks.restartFailed(table));
        }
    }

    /** These topics have no retention of their own, since nothing on them may expire unread. */
    private void purge(String topic) {
        Map<Integer, Long> committed = offsets.committed(topic);
        if (!committed.equals(purged.getOrDefault(topic, Map.of()))) {
            offsets.deleteBefore(topic, committed);
            purged.put(topic, committed);
        }
    }

    private void attempt(Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException e) {
            LOG.debug("A chore of table {} will be tried again", table.name(), e);
        }
    }
}
