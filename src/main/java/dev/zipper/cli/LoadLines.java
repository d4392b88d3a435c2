package dev.zipper.cli;

import com.google.common.base.Stopwatch;
import dev.zipper.client.LoadProgress;
import java.time.Duration;
import java.util.function.Consumer;

/** Says how far a load has come, every few seconds, so that a quick one says nothing. */
final class LoadLines implements Consumer<LoadProgress> {
    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final Consumer<String> lines;
    private final Stopwatch sinceLast = Stopwatch.createStarted();

    LoadLines(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void accept(LoadProgress progress) {
        if (sinceLast.elapsed().compareTo(INTERVAL) >= 0) {
            sinceLast.reset().start();
            lines.accept("Read %s (%d%%), now in %s"
                    .formatted(
                            Outcomes.count(progress.records(), "row"),
                            100 * progress.bytesRead() / Math.max(1, progress.bytesInAll()),
                            progress.file()));
        }
    }
}
