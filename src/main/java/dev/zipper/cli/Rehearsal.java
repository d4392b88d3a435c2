package dev.zipper.cli;

import com.google.common.reflect.ClassPath;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Summary;
import dev.zipper.sink.Sinks;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Loads the classes that most commands need, and touches no service. The launcher runs it once to have the JVM archive
 * them, which halves the time of a short command.
 */
public final class Rehearsal {
    private static final Pattern NEEDED = Pattern.compile(
            "(dev\\.zipper\\.(?!local|stream)|org\\.apache\\.kafka\\.(clients|common)\\.|com\\.fasterxml\\.jackson\\.(core|databind|datatype\\.jsr310)\\.).*");

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Logs.install();
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Zipper.run(nowhere, nowhere, "status", "--help");
        Settings settings = SettingsFile.parse("tables: {account: {key: [id]}}", Path.of(""));
        new Sinks(settings).close();
        // A consumer connects only when it is polled.
        new Clients(settings).consumer(Map.of()).close();
        Json.read(Json.write(Summary.NONE), Summary.class);
        for (ClassPath.ClassInfo known :
                ClassPath.from(Rehearsal.class.getClassLoader()).getAllClasses()) {
            if (NEEDED.matcher(known.getName()).matches()) {
                load(known);
            }
        }
    }

    private static void load(ClassPath.ClassInfo known) {
        try {
            var _ = known.load();
        } catch (NoClassDefFoundError e) {
            // It is for an optional library that Zipper does not have.
        }
    }
}
