package dev.zipper.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes flight recordings of Zipper's JVMs, if there is a folder for them. */
record Recorder(@Nullable Path dir) {
    /** Records a running JVM until the result is closed. */
    AutoCloseable record(Serve jvm, String name) throws IOException, InterruptedException {
        if (dir == null) {
            return () -> {};
        }
        jvm.jcmd("JFR.start", "name=day", "settings=profile");
        return () -> jvm.jcmd("JFR.stop", "name=day", "filename=\"" + file(name) + "\"");
    }

    /** The options that record a JVM from its start to its exit. */
    String options(String name) throws IOException {
        return dir == null ? "" : "-XX:StartFlightRecording=settings=profile,filename=" + file(name);
    }

    private Path file(String name) throws IOException {
        return Files.createDirectories(dir).toAbsolutePath().resolve(name + ".jfr");
    }
}
