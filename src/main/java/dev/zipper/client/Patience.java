package dev.zipper.client;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a command waits.
 *
 * @param waits false to return once its message is written, whether or not anything is there to carry it out
 * @param timeout for all its waiting together; null for none
 * @param progress takes a line that says what is awaited, when that takes a while and whenever it changes
 */
public record Patience(boolean waits, @Nullable Duration timeout, Consumer<String> progress) {}
