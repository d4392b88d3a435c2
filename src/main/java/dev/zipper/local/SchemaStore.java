package dev.zipper.local;

import dev.zipper.protocol.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.Schema;

/**
 * The embedded registry's contents: a file for each version of a subject, numbered from {@code 1.json} in the order of
 * registration, and on disk before its id is given out. Thread-safe.
 */
final class SchemaStore {
    private final Path dir;
    private final List<Version> versions = new ArrayList<>();

    /** A version of a subject, under the API's names. A schema has the same id and GUID in every subject. */
    record Version(String subject, int version, int id, UUID guid, String schema) {}

    SchemaStore(Path dir) throws IOException {
        this.dir = DurableFiles.createFolder(dir);
        while (Files.exists(nextFile())) {
            versions.add(Json.read(Files.readAllBytes(nextFile()), Version.class));
        }
    }

    synchronized Version register(String subject, Schema schema) throws IOException {
        Optional<Version> known = find(subject, schema);
        if (known.isPresent()) {
            return known.get();
        }
        String text = schema.toString();
        int id = find(version -> version.schema().equals(text))
                .map(Version::id)
                .orElse(versions.stream().mapToInt(Version::id).max().orElse(0) + 1);
        UUID guid = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
        Version version = new Version(subject, versions(subject).size() + 1, id, guid, text);
        DurableFiles.write(nextFile(), Json.write(version));
        versions.add(version);
        return version;
    }

    Optional<Version> find(String subject, Schema schema) {
        String text = schema.toString();
        return find(
                version -> version.subject().equals(subject) && version.schema().equals(text));
    }

    synchronized Optional<Version> find(Predicate<Version> wanted) {
        return versions.stream().filter(wanted).findFirst();
    }

    /** Oldest first. */
    synchronized List<Version> versions(String subject) {
        return versions.stream()
                .filter(version -> version.subject().equals(subject))
                .toList();
    }

    synchronized List<String> subjects() {
        return versions.stream().map(Version::subject).distinct().toList();
    }

    private Path nextFile() {
        return dir.resolve((versions.size() + 1) + ".json");
    }
}
