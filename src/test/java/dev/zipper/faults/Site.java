package dev.zipper.faults;

import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.local.LocalSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder, the ports and the configuration that the processes of a run share. */
final class Site {
    final Path dir;
    final Settings settings;

    private final Settings addresses = LocalSettings.onFreePorts(List.of());

    Site(Path dir) throws IOException {
        this.dir = dir;

        Files.createDirectories(data());
        Files.writeString(dir.resolve("t.avsc"), Workload.SCHEMA);
        settings = SettingsFile.read(Path.of(configuration("harness")));
    }

    TableSettings table() {
        return settings.table("t");
    }

    /** Laid out as {@code local} lays it out, so that it can take over from the separate services. */
    Path data() {
        return dir.resolve("data");
    }

    /** Writes a process's configuration, in which its name is the client id, and gives the path. */
    String configuration(String name) {
        WarehouseSettings database = addresses.warehouse();
        String warehouse =
                "{url: '%s', user: %s, password: %s}".formatted(database.url(), database.user(), database.password());
        String yaml = """
                kafka: {bootstrap.servers: '%s', client.id: %s, session.timeout.ms: 6000, transaction.timeout.ms: 8000}
                registry: {schema.registry.url: '%s'}
                connect: {url: '%s'}
                warehouse: %s
                tables: {t: {key: [k], schema: t.avsc, max-missing: 100%%}}
                """.formatted(
                        addresses.kafka().get("bootstrap.servers"),
                        name,
                        addresses.registry().get("schema.registry.url"),
                        addresses.connect().url(),
                        warehouse);
        try {
            return Files.writeString(dir.resolve(name + ".yaml"), yaml).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a service, or {@code local}. */
    Child start(String role) {
        return new Child(dir, role, role, configuration(role), data().toString());
    }

    Path stateDir(String name) {
        return dir.resolve("state-" + name);
    }

    Child serve(String name) {
        String state = stateDir(name).toString();
        return new Child(
                dir, name, "zipper", "-c", configuration(name), "serve", "--state-dir", state, "--http", "127.0.0.1:0");
    }
}
