package dev.zipper.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * PostgreSQL on disk: its data, and the programs that wrote it, so that a newer Zipper can still open it. The folder is
 * made under another name, and appears whole.
 */
record PostgresFolder(Path dir) {
    /** The database, its owner and the password. */
    static final String NAME = "zipper";

    /** The folder of the data, in the working folder of every program. */
    static final String DATA = "data";

    /** Anybody on the machine knows this password, so it is not the superuser's. That one has none, and cannot log in. */
    private static final String ACCOUNT = """
            CREATE ROLE %1$s LOGIN CREATEDB PASSWORD '%1$s'
            CREATE DATABASE %1$s OWNER %1$s
            """.formatted(NAME);

    private static final String ACCESS = "host all all " + Loopback.HOST + "/32 scram-sha-256\n";

    Path data() {
        return dir.resolve(DATA);
    }

    String program(String name) {
        return dir.resolve("bin").resolve(name).toString();
    }

    void createIfMissing() throws IOException, InterruptedException {
        if (Files.exists(dir)) {
            return;
        }
        Path parent = Files.createDirectories(requireNonNull(dir.getParent()));
        String draftPrefix = dir.getFileName() + ".new-";
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(
                parent, path -> path.getFileName().toString().startsWith(draftPrefix))) {
            leftovers.forEach(leftover -> FileUtils.deleteQuietly(leftover.toFile()));
        }
        PostgresFolder draft = new PostgresFolder(Files.createTempDirectory(parent, draftPrefix));
        PostgresArchive.unpack(draft.dir);
        draft.run(
                "",
                "initdb",
                "-D",
                DATA,
                "-U",
                "postgres",
                "-E",
                "UTF8",
                "--no-locale",
                "-A",
                "reject",
                "-c",
                "shared_buffers=" + cacheMegabytes() + "MB",
                "-c",
                "max_wal_size=4GB");
        Files.writeString(
                draft.data().resolve("pg_hba.conf"),
                ACCESS,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        draft.run(ACCOUNT, "postgres", "--single", "-D", DATA, "-c", "exit_on_error=on", "postgres");
        DurableFiles.rename(draft.dir, dir);
    }

    /** An eighth of the memory, taken only as it fills: closing versions reads pages all over a table. */
    private static long cacheMegabytes() {
        return Math.max(
                128,
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 23);
    }

    /** Runs one of PostgreSQL's programs to its end. */
    void run(String input, String program, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = PostgresUser.command(dir, program(program));
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(program + " failed: " + output.strip());
        }
    }
}
