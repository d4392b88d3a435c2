package dev.zipper.source;

import static java.util.Objects.requireNonNull;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Finds the files that the paths given to {@code load} stand for. In a folder, whatever is not known to hold no rows
 * counts, since a part that was passed over would look like deleted keys.
 */
final class SourceFiles {
    private static final Set<String> COMPANIONS =
            Set.of("md", "json", "avsc", "yaml", "yml", "sql", "log", "crc", "md5", "sha256", "done", "ok");

    private final Map<Path, SourceFile> byRealPath = new LinkedHashMap<>();

    private SourceFiles() {}

    /** Each file once, in the order given, and by name within a folder. */
    static List<SourceFile> find(List<Path> paths) {
        SourceFiles found = new SourceFiles();
        for (Path path : paths) {
            try {
                if (found.add(path, -1) == 0) {
                    throw Problem.badInput("The folder %s holds no data file. Check the path.".formatted(path));
                }
            } catch (IOException e) {
                throw unreadable(path.toString(), e);
            }
        }
        return List.copyOf(found.byRealPath.values());
    }

    static String extension(Path path) {
        return FilenameUtils.getExtension(String.valueOf(path.getFileName())).toLowerCase(Locale.ROOT);
    }

    static Problem unreadable(String path, Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
        String message = cause instanceof FileSystemException system
                ? "%s cannot be opened. Check its permissions.".formatted(system.getFile())
                : "%s cannot be read whole (%s). If it is damaged or cut off, export or copy it again."
                        .formatted(path, cause.getMessage() == null ? "it ends too soon" : cause.getMessage());
        return new Problem(Problem.Exit.BAD_INPUT, message, cause);
    }

    private int add(Path path, int depth) throws IOException {
        if (Files.isDirectory(path)) {
            int files = 0;
            try (Stream<Path> children = Files.list(path)) {
                for (Path child :
                        children.filter(SourceFiles::mayHoldRows).sorted().toList()) {
                    files += add(child, depth + 1);
                }
            }
            return files;
        }
        if (!Files.exists(path)) {
            throw Problem.badInput("There is no file or folder %s. Check the path.".formatted(path));
        }
        if (!Files.isRegularFile(path)) {
            throw Problem.badInput("%s is a pipe or a device. Save its rows to a file, and load that.".formatted(path));
        }
        byRealPath.putIfAbsent(path.toRealPath(), SourceFile.of(path, depth));
        return 1;
    }

    /** Hadoop and Spark begin the names of their markers and unfinished work with a dot or an underscore. */
    private static boolean mayHoldRows(Path path) {
        String name = String.valueOf(path.getFileName());
        return !name.startsWith(".")
                && !name.startsWith("_")
                && (Files.isDirectory(path) || !COMPANIONS.contains(extension(path)));
    }
}
