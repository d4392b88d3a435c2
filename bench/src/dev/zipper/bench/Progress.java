package dev.zipper.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** Tells standard error how the run is going. */
final class Progress {
    private Progress() {}

    @FormatMethod
    static void say(String format, Object... values) {
        long seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1000;
        System.err.printf("%3d:%02d  %s%n", seconds / 60, seconds % 60, String.format(Locale.ROOT, format, values));
    }

    static void wrote(Day day, String where, int rows, long bytes, long start) {
        say(
                "  wrote %s %s: %,d rows of %d bytes in %.1f s",
                day.date(), where, rows, bytes / rows, secondsSince(start));
    }

    /** @param start a value of {@link System#nanoTime} */
    static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
