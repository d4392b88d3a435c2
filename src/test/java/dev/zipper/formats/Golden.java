package dev.zipper.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** A file of lines that a format must keep to. With {@code -Dgolden.rewrite} it is first written anew. */
record Golden(Path file, Supplier<List<String>> current) {
    static final int UNKNOWN_VERSION = 99;

    static Golden of(String name, Supplier<List<String>> current) {
        Golden golden = new Golden(path(name), current);
        if (Boolean.getBoolean("golden.rewrite")) {
            try {
                Files.writeString(golden.file, String.join("\n", current.get()) + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return golden;
    }

    private static Path path(String name) {
        return Path.of("src/test/resources/golden", name);
    }

    /** Each line's words; the last takes the rest of the line. */
    static List<List<String>> read(String name, int words) {
        return lines(path(name)).stream()
                .map(Splitter.on(' ').limit(words)::splitToList)
                .toList();
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertUnchanged() {
        List<String> expected = lines(file);
        List<String> found = current.get();
        String advice = "%s: a stored format has changed; see docs/formats.md".formatted(file);
        for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
            assertThat(found.get(i)).as(advice).isEqualTo(expected.get(i));
        }
        assertThat(found.size()).as(advice).isEqualTo(expected.size());
    }

    /** A JSON or binary record as a later release might write it. */
    static byte[] ofUnknownVersion(byte[] record) {
        if (record[0] == '{') {
            return new String(record, ISO_8859_1)
                    .replaceFirst("^\\{\"format\":\\d+", "{\"format\":" + UNKNOWN_VERSION)
                    .getBytes(ISO_8859_1);
        }
        byte[] later = record.clone();
        later[0] = UNKNOWN_VERSION;
        return later;
    }
}
