package dev.zipper.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The script, in a checkout of its own, with a Maven that counts its builds and a Java that prints its arguments. */
@Timeout(60)
class LauncherTest {
    @TempDir
    Path dir;

    private Path checkout;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = dir.resolve("a checkout");
        Files.createDirectories(checkout.resolve("src/main"));
        Files.createDirectories(checkout.resolve("schemas"));
        Files.createFile(checkout.resolve("pom.xml"));
        script(checkout.resolve("zipper"), Files.readString(Path.of("zipper")));
        script(dir.resolve("bin/java"), """
#!/bin/sh
[ "$3" != -c0f ] || touch "$4"
printf '%s\\n' "$@" "LC_ALL=$LC_ALL"
""");
        script(dir.resolve("bin/mvn"), """
                #!/bin/sh
                echo build >> builds
                echo "Maven speaks"
                [ ! -e broken ] || exit 1
                sleep 0.3
                mkdir -p target/classes/dev/zipper/cli
                touch target/classes/dev/zipper/cli/Zipper.class target/classpath
                """);
        Files.createSymbolicLink(dir.resolve("link"), Path.of("a checkout/zipper"));
    }

    @Test
    void buildsOnceWhenTwoStartTogetherAndAgainAfterAChange() throws Exception {
        for (Process launcher : List.of(start(Map.of(), "status"), start(Map.of(), "status"))) {
            assertThat(finish(launcher).exits(0).out())
                    .contains(Zipper.class.getName())
                    .doesNotContain("Maven");
        }
        assertThat(run("status").exits(0).err()).isEmpty();
        assertThat(checkout.resolve("builds")).content().hasLineCount(1);

        Files.setLastModifiedTime(checkout.resolve("target/launcher.stamp"), FileTime.from(Instant.EPOCH));
        run("status").exits(0);
        assertThat(checkout.resolve("builds")).content().hasLineCount(2);
    }

    @Test
    void aFailedBuildRunsNothingAndIsTriedAgain() throws Exception {
        Files.createFile(checkout.resolve("broken"));
        Cli.Result failed = run("status").exits(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("Maven speaks");

        Files.delete(checkout.resolve("broken"));
        run("status").exits(0);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        Process gone = new ProcessBuilder("true").start();
        gone.waitFor();
        Files.createDirectories(checkout.resolve("target"));
        Files.createSymbolicLink(checkout.resolve("target/launcher.lock"), Path.of(Long.toString(gone.pid())));
        run("status").exits(0);
    }

    @Test
    void passesArgumentsUnchangedAndTunesTheJvmForTheCommand() throws Exception {
        assertThat(run("-c", "load", "chain", "--key", "a *", "").lines())
                .contains("-XX:TieredStopAtLevel=1")
                .endsWith("-c", "load", "chain", "--key", "a *", "", "LC_ALL=C.UTF-8");
        assertThat(run("-c", "x.yaml", "serve").lines())
                .contains("-XX:+UseParallelGC")
                .doesNotContain("-XX:TieredStopAtLevel=1");
        assertThat(finish(start(Map.of("ZIPPER_OPTS", "-XX:+UseG1GC -Xmx1g"), "serve"))
                        .lines())
                .contains("-XX:+UseG1GC", "-Xmx1g")
                .doesNotContain("-XX:+UseParallelGC");
    }

    private Cli.Result run(String... args) throws Exception {
        return finish(start(Map.of(), args));
    }

    private Process start(Map<String, String> environment, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(dir.resolve("link").toString()));
        command.addAll(List.of(args));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(dir.resolve("bin").toFile());
        builder.environment().clear();
        builder.environment().put("PATH", dir.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static Cli.Result finish(Process process) throws Exception {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Cli.Result(process.waitFor(), out, err);
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }
}
