package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A JVM that runs {@link PeerMain}, with the collector, the compiler's thresholds and the huge pages that Zipper's launcher would give it. */
record Peer(Contestant who, Process process) {
    private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

    record Reading(long rows, double seconds) {}

    static Peer start(Scope scope, Contestant who, String brokers, Path stateDir) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-XX:+UseCompactObjectHeaders",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:NewRatio=8",
                "-XX:Tier4InvocationThreshold=100000",
                "-XX:Tier4CompileThreshold=200000",
                "-XX:+ExitOnOutOfMemoryError",
                "-Xlog:disable",
                "-Xlog:all=warning:stderr");
        if (Files.exists(HUGE_PAGES) && !Files.readString(HUGE_PAGES).contains("[never]")) {
            builder.command().add("-XX:+UseTransparentHugePages");
        }
        builder.command()
                .addAll(List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        PeerMain.class.getName(),
                        who.name(),
                        brokers,
                        stateDir.toString()));
        return new Peer(who, scope.start(builder));
    }

    /** Returns once it is reading that topic, and no other. */
    @CanIgnoreReturnValue
    Peer open(String topic) throws IOException {
        tell(PeerMain.OPEN + topic);
        var _ = answer();
        return this;
    }

    /** Times a day from just before its rows are released. */
    Reading read(long rows, Runnable release) throws IOException {
        long start = System.nanoTime();
        tell(Long.toString(rows));
        release.run();
        return new Reading(Long.parseLong(answer()), Progress.secondsSince(start));
    }

    private void tell(String line) throws IOException {
        process.outputWriter(UTF_8).append(line).append('\n').flush();
    }

    private String answer() throws IOException {
        String line = process.inputReader(UTF_8).readLine();
        if (line == null) {
            throw Problem.failed("The JVM of %s has ended, for the reason above.".formatted(who));
        }
        return line;
    }
}
