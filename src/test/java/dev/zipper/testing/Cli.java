package dev.zipper.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.cli.Zipper;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Runs the real commands in this JVM, with a {@code zipper.yaml} in a folder of the test's. */
public final class Cli {
    /** What a command did. */
    public record Result(int status, String out, String err) {
        /** Asserts the exit status, and that no stack trace was shown. */
        public Result exits(int expected) {
            assertThat(status).as("The exit status, after:%n%s%s", out, err).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ");
            return this;
        }

        public List<String> lines() {
            return out.lines().toList();
        }
    }

    private final Path dir;
    private final Path configuration;

    public Cli(Path dir, String yaml) {
        this.dir = dir;
        this.configuration = Path.of(file("zipper.yaml", yaml));
    }

    /** Writes a file into the folder, and gives its path as an argument. */
    public String file(String name, String text) {
        try {
            Path file = dir.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Settings settings() {
        return SettingsFile.read(configuration);
    }

    public Result run(String... args) {
        return runBare(Stream.concat(Stream.of("-c", configuration.toString()), Stream.of(args))
                .toArray(String[]::new));
    }

    public CompletableFuture<Result> start(String... args) {
        return CompletableFuture.supplyAsync(() -> run(args), task -> new Thread(task, "command").start());
    }

    /** Runs a command with exactly these arguments. */
    public static Result runBare(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Zipper.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Result(status, out.toString(), err.toString());
    }
}
