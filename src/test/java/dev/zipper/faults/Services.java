package dev.zipper.faults;

import dev.zipper.config.Settings.Section;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The broker, the registry, Connect and PostgreSQL, each a process of its own. */
final class Services implements AutoCloseable {
    private final Site site;
    private final Map<Section, Child> children = new ConcurrentHashMap<>();
    private Postgres database;

    Services(Site site) {
        this.site = site;
    }

    /** Returns once the service answers. Connect needs the broker. */
    void start(Section section) throws IOException, InterruptedException {
        if (section == Section.WAREHOUSE) {
            database = Postgres.start(databaseDir(), LocalSettings.port(site.settings, section));
            return;
        }
        // On a crowded machine, Connect's quick check of Kafka can time out.
        Patience.until(section + " starts", () -> {
            children.put(section, site.start(section.name()));
            return children.get(section).comesUp();
        });
    }

    void kill(Section section) throws IOException {
        if (section != Section.WAREHOUSE) {
            children.remove(section).kill();
            return;
        }
        long pid = Long.parseLong(
                Files.readAllLines(databaseDir().resolve("data/postmaster.pid")).getFirst());
        ProcessHandle server = ProcessHandle.of(pid).orElseThrow();
        List<ProcessHandle> backends = server.descendants().toList();
        server.destroyForcibly();
        backends.forEach(ProcessHandle::destroyForcibly);
        database.close();
    }

    private Path databaseDir() {
        return site.data().resolve("postgres");
    }

    @Override
    public void close() {
        children.values().forEach(Child::kill);
        if (database != null) {
            database.close();
        }
    }
}
