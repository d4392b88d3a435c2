package dev.zipper.cli;

import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import com.google.common.base.Ticker;
import dev.zipper.client.LoadProgress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.commons.lang3.time.DurationFormatUtils;

/**
 * Shows how far some reading has come: on a terminal as a bar that is drawn over itself, and elsewhere as a line every
 * few seconds. Quick work shows nothing. The launcher says whether standard error is a terminal, which Java cannot tell.
 */
final class ProgressDisplay implements Consumer<LoadProgress>, AutoCloseable {
    private static final int BAR_WIDTH = 24;
    private static final String ERASE = "\r\u001b[K";

    private final PrintWriter err;
    private final boolean terminal;
    private final Duration interval;
    private final Stopwatch clock;
    private Duration shownAt = Duration.ZERO;

    ProgressDisplay(PrintWriter err) {
        this(err, Boolean.getBoolean("zipper.terminal"), Ticker.systemTicker());
    }

    ProgressDisplay(PrintWriter err, boolean terminal, Ticker ticker) {
        this.err = err;
        this.terminal = terminal;
        interval = terminal ? Duration.ofMillis(300) : Duration.ofSeconds(3);
        clock = Stopwatch.createStarted(ticker);
    }

    @Override
    public void accept(LoadProgress progress) {
        Duration elapsed = clock.elapsed();
        if (elapsed.minus(shownAt).compareTo(interval) < 0) {
            return;
        }
        shownAt = elapsed;
        String text = "%s, %,d a second"
                .formatted(Outcomes.count(progress.records(), "row"), progress.records() * 1000 / elapsed.toMillis());
        if (progress.bytesInAll() > 0 && progress.bytesRead() > 0) {
            double done = Math.min(1, (double) progress.bytesRead() / progress.bytesInAll());
            long left = (long) (elapsed.toMillis() * (1 - done) / done);
            String bar =
                    terminal ? "[" + Strings.padEnd("#".repeat((int) (done * BAR_WIDTH)), BAR_WIDTH, '.') + "] " : "";
            text = "%s%d%%, %s, %s left"
                    .formatted(bar, (int) (done * 100), text, DurationFormatUtils.formatDuration(left, "H:mm:ss"));
        }
        err.print(
                terminal ? ERASE + text : TerminalText.line(progress.source()) + ": " + text + System.lineSeparator());
        err.flush();
    }

    @Override
    public void close() {
        if (terminal && !shownAt.isZero()) {
            err.print(ERASE);
            err.flush();
        }
    }
}
