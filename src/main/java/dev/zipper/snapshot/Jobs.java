package dev.zipper.snapshot;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Run;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queue of jobs. The first stays in it until it has had its verdict. */
final class Jobs {
    private final Shelf shelf;
    private final Deque<Job> queue = new ArrayDeque<>();

    Jobs(Store store) {
        shelf = new Shelf(store, Shelf.LASTING, 'J');
        shelf.forEach((order, bytes) -> queue.add(Json.read(bytes, Job.class)));
    }

    void add(Job job) {
        queue.add(job);
        shelf.put(job.order(), Json.write(job));
    }

    @Nullable
    Job first() {
        return queue.peekFirst();
    }

    void finishFirst() {
        shelf.delete(queue.removeFirst().order());
    }

    void clear() {
        while (!queue.isEmpty()) {
            finishFirst();
        }
    }

    Stream<Job> all() {
        return queue.stream();
    }

    Stream<Job.Asked> asked() {
        return all().filter(Job.Asked.class::isInstance).map(Job.Asked.class::cast);
    }

    /** The runs that have a manifest or a job of the coordinator's own in the queue. */
    Set<Run> runs() {
        Set<Run> runs = new HashSet<>();
        for (Job job : queue) {
            if (job instanceof Job.Due due) {
                runs.add(due.run());
            } else if (job instanceof Job.Asked asked && asked.control() instanceof Control.Manifest manifest) {
                runs.add(manifest.run());
            }
        }
        return runs;
    }
}
