package dev.zipper.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A local stack in a JVM of its own, for a test to kill. It also ends when the test's JVM does. */
public final class StackProcess implements AutoCloseable {
    private static final String READY = "ready";

    private final Process process;

    /** Returns once the sections that the settings leave out are running. */
    public StackProcess(Path dir, Settings settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                StackProcess.class.getName(),
                dir.toString()));
        for (Section section : Section.values()) {
            command.add(String.valueOf(LocalSettings.port(settings, section)));
        }
        settings.omitted().forEach(section -> command.add(section.name()));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo(READY);
    }

    /** Kills the JVM, as {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** Takes the folder, the four ports, and the sections to embed. */
    public static void main(String[] args) throws IOException {
        int[] ports = Arrays.stream(args, 1, 5).mapToInt(Integer::parseInt).toArray();
        Section[] sections =
                Arrays.stream(args, 5, args.length).map(Section::valueOf).toArray(Section[]::new);
        Settings settings = LocalSettings.only(LocalSettings.onPorts(ports, List.of()), sections);
        try (LocalStack stack = LocalStack.start(Path.of(args[0]), settings)) {
            System.out.println(READY);
            System.in.readAllBytes();
        }
    }
}
