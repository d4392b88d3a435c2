package dev.zipper.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The processes of a test, in a folder in which each one's output is a file that ends in {@code .out}. */
final class Processes implements AutoCloseable {
    private final Path dir;
    private final Map<String, String> environment;
    private final List<Process> started = new ArrayList<>();

    Processes(Path dir, Map<String, String> environment) {
        this.dir = dir;
        this.environment = environment;
    }

    @CanIgnoreReturnValue
    Process start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output(started.size()).toFile());
        builder.environment().putAll(environment);
        started.add(builder.start());
        return started.getLast();
    }

    /** Starts one of Zipper's servers, and returns once it says that it is ready. */
    void serve(List<String> command) throws IOException {
        Path output = output(started.size());
        Process server = start(command);
        await().atMost(Duration.ofMinutes(4))
                .until(() -> !server.isAlive() || Files.readString(output).contains("Ready: "));
        assertThat(server.isAlive()).as(Files.readString(output)).isTrue();
    }

    /** Asserts the exit status, and gives the output. */
    @CanIgnoreReturnValue
    String run(int status, List<String> command) throws IOException, InterruptedException {
        Path output = output(started.size());
        Process process = start(command);
        assertThat(process.waitFor(Duration.ofMinutes(2))).isTrue();
        String text = Files.readString(output);
        assertThat(process.exitValue()).as(StringUtils.right(text, 3_000)).isEqualTo(status);
        return text;
    }

    @Override
    public void close() {
        for (Process process : started.reversed()) {
            process.destroy();
            process.onExit().join();
        }
    }

    private Path output(int number) {
        return dir.resolve(number + ".out");
    }
}
