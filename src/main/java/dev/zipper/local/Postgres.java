package dev.zipper.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A PostgreSQL server that lives as long as this process does, or until it is closed. */
public final class Postgres implements Part {
    private static final String STARTED = "started";
    private static final String LOG = "server.log";

    /**
     * The shell that keeps the server: it stops it when its own input ends, which is also when the JVM is killed. A
     * Ctrl-C reaches neither, since {@code pg_ctl} gives the server a session of its own, so the sink can finish first.
     */
    private static final String KEEPER = """
            trap '' INT TERM HUP PIPE
            "$0" start -s -D %1$s -l %2$s -t 3600 -o "$1" || { tail -n 3 %2$s; exit 1; }
            echo %3$s
            read -r nothing
            "$0" stop -s -D %1$s -m fast
            """.formatted(PostgresFolder.DATA, LOG, STARTED);

    private final Process keeper;

    private Postgres(Process keeper) {
        this.keeper = keeper;
    }

    /** Returns once clients can connect. No other living JVM may be using the folder. */
    public static Postgres start(Path dir, int port) throws IOException, InterruptedException {
        PostgresFolder folder = new PostgresFolder(dir.toAbsolutePath());
        folder.createIfMissing();
        stopOrphan(dir);
        PostgresUser.own(folder.data());
        String options =
                "-h %s -p %s -k '' -c max_connections=300 -c log_checkpoints=off".formatted(Loopback.HOST, port);
        Process keeper = PostgresUser.command(folder.dir(), "/bin/sh", "-c", KEEPER, folder.program("pg_ctl"), options)
                .start();
        List<String> said = new ArrayList<>();
        BufferedReader output = keeper.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.equals(STARTED)) {
                return new Postgres(keeper);
            }
            said.add(line);
        }
        throw new IOException(String.join(" ", said));
    }

    /**
     * Stops a server of this folder that has outlived its keeper. A pid file that names no such server is removed:
     * after a reboot, or in a copy of the folder, its number is another process's.
     */
    static void stopOrphan(Path dir) throws IOException, InterruptedException {
        PostgresFolder folder = new PostgresFolder(dir.toAbsolutePath());
        Path pidFile = folder.data().resolve("postmaster.pid");
        if (orphan(folder, pidFile).isPresent()) {
            try {
                folder.run("", "pg_ctl", "stop", "-D", PostgresFolder.DATA, "-m", "fast");
            } catch (IOException e) {
                // The keeper may have got there first.
                if (orphan(folder, pidFile).isPresent()) {
                    throw e;
                }
            }
        }
        Files.deleteIfExists(pidFile);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(keeper.getOutputStream());
        keeper.onExit().join();
    }

    private static Optional<ProcessHandle> orphan(PostgresFolder folder, Path pidFile) throws IOException {
        try {
            long pid = NumberUtils.toLong(new String(Files.readAllBytes(pidFile), UTF_8)
                    .lines()
                    .findFirst()
                    .orElse(""));
            Optional<String> server =
                    Optional.of(Path.of(folder.program("postgres")).toRealPath().toString());
            return ProcessHandle.of(pid)
                    .filter(process -> process.info().command().equals(server));
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }
}
