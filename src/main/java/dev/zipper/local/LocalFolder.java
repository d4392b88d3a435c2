package dev.zipper.local;

import com.google.common.base.CharMatcher;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Formats;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The folder of a local stack, held by one process at a time. The file {@code format} has the version of its layout, and
 * the operating system's lock on the file {@code lock} ends with the process that took it.
 */
final class LocalFolder implements AutoCloseable {
    private static final int FORMAT = 1;

    /** Kafka splits its folder's path at commas, and PostgreSQL's programs hand theirs to a shell in double quotes. */
    private static final CharMatcher MISREAD = CharMatcher.anyOf(",$`\"\\\n\r");

    /** Closing any channel to a file drops the process's lock on it, so a held one must not be opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private LocalFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static LocalFolder open(Path dir) {
        try {
            requirePlain(dir.toAbsolutePath().normalize());
            Path path = Files.createDirectories(dir).toRealPath();
            requirePlain(path);
            LocalFolder folder = lock(path);
            try {
                folder.checkFormat();
                return folder;
            } catch (IOException | RuntimeException e) {
                folder.close();
                throw e;
            }
        } catch (IOException e) {
            throw Problem.badInput(
                    "Cannot keep data in %s (%s). Choose a folder that you can write to.".formatted(dir, e));
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(lock);
        HELD.remove(path);
    }

    private static void requirePlain(Path path) {
        if (MISREAD.matchesAnyOf(path.toString())) {
            throw Problem.badInput(
                    "The embedded services cannot keep data in %s: they would misread a path with any of , $ ` \" \\ or a line break in it. Choose another folder."
                            .formatted(path));
        }
    }

    private static synchronized LocalFolder lock(Path path) throws IOException {
        if (!HELD.contains(path)) {
            FileChannel channel =
                    FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() != null) {
                HELD.add(path);
                return new LocalFolder(path, channel);
            }
            channel.close();
        }
        throw Problem.failed(
                "Another `zipper local` is using %s. Stop it, or choose another folder with --dir.".formatted(path));
    }

    private void checkFormat() throws IOException {
        Path file = resolve("format");
        if (!Files.exists(file)) {
            DurableFiles.write(file, (FORMAT + "\n").getBytes(StandardCharsets.UTF_8));
        }
        Formats.require(
                "folder, " + path + ",",
                NumberUtils.toInt(Files.readString(file).strip()),
                FORMAT);
    }
}
