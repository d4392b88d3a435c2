package dev.zipper.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** Writes that a crash or a power loss leaves either whole or absent. */
final class DurableFiles {
    private DurableFiles() {}

    static Path createFolder(Path dir) throws IOException {
        Files.createDirectories(dir);
        Utils.flushDir(dir.toAbsolutePath().getParent());
        return dir;
    }

    static void write(Path file, byte[] bytes) throws IOException {
        Path draft = Files.write(file.resolveSibling(file.getFileName() + ".new"), bytes);
        Utils.flushFileIfExists(draft);
        rename(draft, file);
    }

    /** Renames a file or a folder, and syncs the folder that it is in. */
    static void rename(Path from, Path to) throws IOException {
        Utils.atomicMoveWithFallback(from, to);
    }
}
