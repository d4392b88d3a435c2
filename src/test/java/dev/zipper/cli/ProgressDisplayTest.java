package dev.zipper.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.zipper.client.LoadProgress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
    private final StringWriter text = new StringWriter();
    private final AtomicLong seconds = new AtomicLong();

    @Test
    void aTerminalGetsABarThatIsErasedAtTheEnd() {
        assertThat(shown(true, 400))
                .isEqualTo(
                        "\r\u001b[K[######..................] 25%, 8,000 rows, 2,000 a second, 0:00:12 left\r\u001b[K");
    }

    @Test
    void anythingElseGetsPlainLines() {
        assertThat(shown(false, 400).lines()).containsExactly("a.csv: 25%, 8,000 rows, 2,000 a second, 0:00:12 left");
    }

    @Test
    void aSourceOfUnknownSizeHasNoTimeLeft() {
        assertThat(shown(false, 0).lines()).containsExactly("a.csv: 8,000 rows, 2,000 a second");
    }

    private String shown(boolean terminal, long size) {
        Ticker ticker = new Ticker() {
            @Override
            public long read() {
                return TimeUnit.SECONDS.toNanos(seconds.get());
            }
        };
        try (ProgressDisplay display = new ProgressDisplay(new PrintWriter(text), terminal, ticker)) {
            display.accept(new LoadProgress("a.csv", 1, 1, size));
            seconds.set(4);
            display.accept(new LoadProgress("a.csv", 8_000, 100, size));
        }
        return text.toString();
    }
}
