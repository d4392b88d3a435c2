package dev.zipper.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A JVM that runs {@link ChildMain}. Signals go to its pid alone. */
final class Child {
    /** Dozens start in a run, on a machine of few cores. */
    private static final List<String> SMALL = List.of("-Xmx384m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Process process;
    private final PrintStream orders;
    private final Map<String, CompletableFuture<Child>> said = new ConcurrentHashMap<>();

    /** Its standard error is added to {@code name.log}, and its temporary files stay in the folder. */
    Child(Path dir, String name, String... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(SMALL);
        command.addAll(List.of(
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + dir,
                "-Dlogback.configurationFile=logback-serve.xml",
                "-cp",
                System.getProperty("java.class.path"),
                ChildMain.class.getName()));
        command.addAll(List.of(args));
        File log = dir.resolve(name + ".log").toFile();
        try {
            process = new ProcessBuilder(command)
                    .directory(dir.toFile())
                    .redirectError(ProcessBuilder.Redirect.appendTo(log))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        orders = new PrintStream(process.getOutputStream(), true, UTF_8);
        new Thread(this::listen, name).start();
    }

    private void listen() {
        try {
            process.inputReader(UTF_8).lines().forEach(line -> says(line).complete(this));
        } catch (UncheckedIOException killed) {
            // A kill closes the stream.
        }
    }

    private CompletableFuture<Child> says(String line) {
        return said.computeIfAbsent(line, _ -> new CompletableFuture<>());
    }

    /** Waits until it has started its service or ended, and says whether it has started. */
    boolean comesUp() {
        CompletableFuture.anyOf(says(ChildMain.READY), process.onExit()).join();
        return process.isAlive();
    }

    /** Completes when the processor has been seen in the phase so many times. */
    CompletableFuture<Child> seenIn(Phase phase, int times) {
        String token = UUID.randomUUID().toString();
        orders.println(phase + " " + times + " " + token);
        return says(token);
    }

    void stopLooking() {
        orders.println();
    }

    boolean alive() {
        return process.isAlive();
    }

    int exitStatus() {
        return process.exitValue();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Sends SIGTERM, and waits for the orderly stop. */
    void stop() {
        process.toHandle().destroy();
        process.onExit().join();
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
