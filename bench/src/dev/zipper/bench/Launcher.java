package dev.zipper.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A copy of {@code ./zipper} and its build, with no sources, so that it never builds in the middle of a run. */
record Launcher(Path script, Path configuration) {
    static Launcher copy(Path dir, Path configuration) throws IOException {
        Path home = Path.of(System.getProperty("zipper.home", ""));
        Path target = dir.resolve("target");
        Files.createDirectories(dir.resolve("src/main"));
        Files.createDirectories(dir.resolve("schemas"));
        Files.createFile(dir.resolve("pom.xml"));
        FileUtils.copyDirectory(
                home.resolve("target/classes").toFile(),
                target.resolve("classes").toFile());
        Files.copy(home.resolve("target/classpath"), target.resolve("classpath"));
        Files.createFile(target.resolve("launcher.stamp"));
        return new Launcher(
                Files.copy(home.resolve("zipper"), dir.resolve("zipper"), StandardCopyOption.COPY_ATTRIBUTES),
                configuration);
    }

    /** @param options for the JVM, before those of {@code ZIPPER_OPTS} */
    ProcessBuilder command(String options, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(script.toString(), "-c", configuration.toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().merge("ZIPPER_OPTS", options, (given, own) -> own + " " + given);
        return builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }
}
