package dev.zipper.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.junit.jupiter.api.DynamicTest;

/** Runs tests that mostly wait on the {@link TestStack} a few at a time. */
public final class SideBySide {
    private static final int AT_ONCE = 5;

    private SideBySide() {}

    /** Starts a test for each input, named by its text. */
    public static <T> List<DynamicTest> tests(List<T> inputs, Consumer<T> test) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            return inputs.stream()
                    .map(input -> DynamicTest.dynamicTest(
                            input.toString(), CompletableFuture.runAsync(() -> test.accept(input), threads)::join))
                    .toList();
        } finally {
            threads.shutdown();
        }
    }
}
