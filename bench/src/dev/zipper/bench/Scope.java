package dev.zipper.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.common.utils.Utils;

/** Owns services, processes and folders, and ends them in reverse order when it is closed or the JVM is stopped. */
final class Scope implements AutoCloseable {
    private static final Duration STOP_TIME = Duration.ofSeconds(30);

    private static volatile boolean interrupted;

    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private final Thread hook = new Thread(() -> {
        interrupted = true;
        end();
    });
    private boolean ended;

    Scope() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Whether a signal has stopped the run, which makes whatever is going on fail. */
    static boolean interrupted() {
        return interrupted;
    }

    /** A signal that comes meanwhile waits, so that nothing is left half started. */
    synchronized <T extends AutoCloseable> T own(Callable<T> opener) throws Exception {
        if (ended) {
            throw new InterruptedException();
        }
        T opened = opener.call();
        owned.push(opened);
        return opened;
    }

    synchronized Path folder() throws Exception {
        Path dir = Files.createTempDirectory("zipper-bench-");
        owned.push(() -> FileUtils.deleteDirectory(dir.toFile()));
        return dir;
    }

    Process start(ProcessBuilder builder) throws Exception {
        return own(() -> new Child(
                        builder.redirectError(ProcessBuilder.Redirect.INHERIT).start()))
                .process();
    }

    @Override
    public void close() {
        end();
        if (!interrupted) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }

    private synchronized void end() {
        ended = true;
        while (!owned.isEmpty()) {
            Utils.closeQuietly(owned.pop(), "a part of the benchmark");
        }
    }

    private record Child(Process process) implements AutoCloseable {
        @Override
        public void close() throws InterruptedException {
            process.destroy();
            if (!process.waitFor(STOP_TIME.toSeconds(), TimeUnit.SECONDS)) {
                process.destroyForcibly().waitFor();
            }
        }
    }
}
