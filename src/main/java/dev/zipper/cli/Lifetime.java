package dev.zipper.cli;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a command has started, to be stopped last first: when the command ends, or on Ctrl-C or SIGTERM. A signal lets
 * the step that is under way finish, and begins no other. The command's own thread then goes no further, so that the
 * failures which the stopping causes in it are never shown.
 */
final class Lifetime implements AutoCloseable {
    private final Closer started = Closer.create();
    private final Thread hook;
    private volatile boolean signalled;

    Lifetime(Consumer<String> progress) {
        hook = new Thread(
                () -> {
                    signalled = true;
                    progress.accept("Stopping");
                    stopAll();
                },
                "zipper-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    <T> T start(Supplier<T> starter, Consumer<T> stopper) {
        synchronized (started) {
            if (!signalled) {
                T part = starter.get();
                started.<Closeable>register(() -> stopper.accept(part));
                return part;
            }
        }
        throw awaitExit();
    }

    /** Work that a signal must not pull the services from under. */
    void step(Runnable work) {
        start(
                () -> {
                    work.run();
                    return true;
                },
                done -> {});
    }

    /** Never returns: the JVM ends once a signal has stopped everything. */
    IllegalStateException awaitExit() {
        Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
        return new IllegalStateException("Nothing counts the latch down");
    }

    private void stopAll() {
        synchronized (started) {
            try {
                started.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() {
        try {
            stopAll();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                awaitExit();
            }
        }
    }
}
