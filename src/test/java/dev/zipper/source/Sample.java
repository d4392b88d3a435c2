package dev.zipper.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.Iterables;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** A file and a table for a test. Its rows are read back by Avro's own decoder. */
record Sample(Path path, TableSettings table) {
    record Read(String date, String key, GenericRecord value) {}

    /** With fields, given as JSON, the table has a schema. */
    static TableSettings table(Path dir, String settings, String... fields) {
        if (fields.length == 0) {
            return SettingsFile.parse("tables: {t: {" + settings + "}}", dir).table("t");
        }
        String schema = "{'type': 'record', 'name': 'T', 'fields': [" + String.join(",", fields) + "]}";
        write(dir.resolve("t.avsc"), schema.replace('\'', '"').getBytes(UTF_8));
        return table(dir, settings + ", schema: t.avsc");
    }

    static Sample of(Path path, String text, TableSettings table) {
        return new Sample(write(path, text.getBytes(UTF_8)), table);
    }

    static Path write(Path path, byte[] bytes) {
        try {
            Files.createDirectories(path.getParent());
            return Files.write(path, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Source open(LocalDate date) {
        return Iterables.getOnlyElement(Source.files(List.of(path), table, date));
    }

    List<Read> rows() {
        Source file = open(null);
        GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(file.schema());
        List<Read> rows = new ArrayList<>();
        file.read(new byte[0], (row, bytesRead) -> {
            try {
                BinaryDecoder in = DecoderFactory.get().binaryDecoder(row.value(), null);
                String key = row.key() == null ? null : new String(row.key(), UTF_8);
                rows.add(new Read(row.date().toString(), key, reader.read(null, in)));
                assertThat(in.isEnd()).isTrue();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return rows;
    }

    List<String> json() {
        return rows().stream()
                .map(row -> row.value().toString().replace('"', '\''))
                .toList();
    }

    String refusal() {
        Problem problem = catchThrowableOfType(Problem.class, this::rows);
        assertThat(problem).hasMessageContaining(path.toString());
        assertThat(problem.exit()).isEqualTo(Problem.Exit.BAD_INPUT);
        return problem.getMessage();
    }
}
