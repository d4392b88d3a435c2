package dev.zipper.source;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/**
 * A file to load, as it was when it was found.
 *
 * @param depth how many of its folders lie below the one that was named
 */
record SourceFile(Path path, int depth, long size, FileTime modified) {
    static SourceFile of(Path path, int depth) throws IOException {
        return new SourceFile(path, depth, Files.size(path), Files.getLastModifiedTime(path));
    }

    void requireUnchanged() throws IOException {
        if (!equals(of(path, depth))) {
            throw Problem.badInput(
                    "%s changed while it was loaded. Load it again once it is complete.".formatted(path));
        }
    }
}
