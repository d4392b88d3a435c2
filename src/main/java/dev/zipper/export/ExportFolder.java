package dev.zipper.export;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/**
 * The folder of a table's export. Hive and Spark read every file in a folder, so it may hold no other data; they pass
 * over names that begin with a dot or an underscore. A file gets its name only once it is whole.
 */
record ExportFolder(Path dir, String table, ExportFormat format) {
    /** Writes a file under the name that it is given. */
    interface Writing {
        void to(Path path) throws IOException;
    }

    Path data() {
        return dir.resolve(table + "." + format.extension());
    }

    Path script() {
        return dir.resolve("_" + table + ".hql");
    }

    /** Makes the folder, or refuses it. */
    void prepare() throws IOException {
        Files.createDirectories(dir);
        try (Stream<Path> files = Files.list(dir)) {
            files.filter(file -> !file.equals(data())
                            && !String.valueOf(file.getFileName()).matches("[._].*"))
                    .findFirst()
                    .ifPresent(other -> {
                        throw Problem.badInput(
                                "--out must be a folder for this export alone, and %s is in it. Name a new or an empty one."
                                        .formatted(other));
                    });
        }
    }

    void replace(Path file, Writing writing) throws IOException {
        Path partial = dir.resolve(".%s.%d.partial"
                .formatted(file.getFileName(), ProcessHandle.current().pid()));
        partial.toFile().deleteOnExit();
        try {
            writing.to(partial);
            Utils.flushFileIfExists(partial);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
