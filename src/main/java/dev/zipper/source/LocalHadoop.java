package dev.zipper.source;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files for ORC's library, without Hadoop's logins, cache and checksum files. */
public final class LocalHadoop {
    private LocalHadoop() {}

    public static FileSystem files() throws IOException {
        FileSystem files = new RawLocalFileSystem();
        files.initialize(URI.create("file:///"), new Configuration(false));
        return files;
    }

    public static Path path(java.nio.file.Path path) {
        return new Path(path.toUri());
    }
}
