package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** The JVM of {@code zipper serve}. */
final class Serve {
    private static final Pattern LIVE_BYTES = Pattern.compile("Total +\\d+ +(\\d+)");

    private final Scope scope;
    private final ProcessBuilder command;
    private Process process;
    private double cpuSecondsOfKilled;

    Serve(Scope scope, ProcessBuilder command) throws Exception {
        this.scope = scope;
        this.command = command;
        process = scope.start(command);
    }

    Process process() {
        return process;
    }

    /** Kills it with signal 9, and starts it again. */
    void crash() throws Exception {
        cpuSecondsOfKilled = cpuSeconds();
        process.destroyForcibly().waitFor();
        process = scope.start(command);
    }

    double cpuSeconds() {
        return cpuSecondsOfKilled + cpuSeconds(process.toHandle());
    }

    static double cpuSeconds(ProcessHandle any) {
        return any.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1000.0;
    }

    /** Its live objects, after a full collection. */
    String memory() throws IOException, InterruptedException {
        long bytes = LIVE_BYTES
                .matcher(jcmd("GC.class_histogram"))
                .results()
                .mapToLong(total -> Long.parseLong(total.group(1)))
                .sum();
        return (bytes >> 20) + " MiB of live objects";
    }

    @CanIgnoreReturnValue
    String jcmd(String... words) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), Long.toString(process.pid()));
        builder.command().addAll(List.of(words));
        Process jcmd = builder.redirectErrorStream(true).start();
        String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        if (jcmd.waitFor() != 0) {
            throw Problem.failed("jcmd %s has failed: %s".formatted(words[0], output));
        }
        return output;
    }
}
