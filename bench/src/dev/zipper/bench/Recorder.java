package dev.zipper.bench;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes flight recordings of Zipper's JVMs, if there is a folder for them. */
record Recorder(@Nullable Path dir) {
    /** Records a running JVM until the result is closed. */
    AutoCloseable record(Process jvm, String name) throws IOException, InterruptedException {
        if (dir == null) {
            return () -> {};
        }
        jcmd(jvm, "JFR.start", "name=day", "settings=profile");
        return () -> jcmd(jvm, "JFR.stop", "name=day", "filename=\"" + file(name) + "\"");
    }

    /** The options that record a JVM from its start to its exit. */
    String options(String name) throws IOException {
        return dir == null ? "" : "-XX:StartFlightRecording=settings=profile,filename=" + file(name);
    }

    private Path file(String name) throws IOException {
        return Files.createDirectories(dir).toAbsolutePath().resolve(name + ".jfr");
    }

    private static void jcmd(Process jvm, String... words) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), Long.toString(jvm.pid()));
        builder.command().addAll(List.of(words));
        builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.INHERIT);
        if (builder.start().waitFor() != 0) {
            throw Problem.failed("jcmd failed at %s. Leave out --jfr.".formatted(words[0]));
        }
    }
}
