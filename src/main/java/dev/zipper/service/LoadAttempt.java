package dev.zipper.service;

import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries out {@link Errand.Load}. */
final class LoadAttempt implements Attempt {
    private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final long change;
    private final TableSettings table;
    private final Sinks sinks;
    private final Offsets offsets;
    private @Nullable Map<Integer, Long> ends;
    private long checkedAt = System.nanoTime();

    LoadAttempt(Errand.Load errand, TableSettings table, Sinks sinks, Offsets offsets) {
        this.change = errand.change();
        this.table = table;
        this.sinks = sinks;
        this.offsets = offsets;
    }

    @Override
    public @Nullable Report poll() {
        if (ends == null) {
            ends = offsets.ends(table.topics().chain());
        }
        if (sinks.hasLoaded(table, ends)) {
            return new Report.Loaded(change);
        }
        if (System.nanoTime() - checkedAt > CHECK_NANOS) {
            // A task that is restarted looks well until it fails again, so its error is kept in the summary.
            SinkStatus status = sinks.status(table);
            if (status.state() == SinkStatus.State.FAILED) {
                throw Problem.failed("The sink has failed, and is restarted until it succeeds: " + status.error());
            }
            checkedAt = System.nanoTime();
        }
        return null;
    }
}
