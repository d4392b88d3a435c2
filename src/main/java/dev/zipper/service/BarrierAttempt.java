package dev.zipper.service;

import com.google.common.collect.Maps;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.stream.LayoutLookup;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out {@link Errand.Barrier}. */
final class BarrierAttempt implements Attempt {
    private final long round;
    private final Offsets offsets;
    private final LayoutLookup layouts;
    private long controlEnd;
    private @Nullable Map<Integer, Long> ends;

    BarrierAttempt(Errand.Barrier errand, Offsets offsets, LayoutLookup layouts) {
        this.round = errand.round();
        this.offsets = offsets;
        this.layouts = layouts;
    }

    @Override
    public @Nullable Report poll() {
        String snapshots = offsets.topics().snapshots();
        if (ends == null) {
            controlEnd = controlEnd();
            // Rows in a partition that was added since would never be read.
            TopicCheck.partitions(offsets.admin(), offsets.topics());
            ends = offsets.ends(snapshots);
        }
        // The starts first: records that are read and then expire between the two calls must not seem lost.
        Map<Integer, Long> starts = offsets.starts(snapshots);
        Map<Integer, Long> committed = offsets.committed(snapshots);
        Map<Integer, Long> expired =
                Maps.filterEntries(starts, start -> start.getValue() > committed.getOrDefault(start.getKey(), 0L));
        for (Map.Entry<Integer, Long> end : ends.entrySet()) {
            if (Math.max(committed.getOrDefault(end.getKey(), 0L), starts.getOrDefault(end.getKey(), 0L))
                    < end.getValue()) {
                String outage = layouts.outage();
                if (outage != null) {
                    throw Problem.failed(outage);
                }
                return null;
            }
        }
        return new Report.Reached(round, controlEnd, controlEnd(), Map.copyOf(expired));
    }

    private long controlEnd() {
        return offsets.ends(offsets.topics().control()).getOrDefault(0, 0L);
    }
}
