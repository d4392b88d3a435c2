package dev.zipper.source;

import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The formats of files. A name's ending tells them, and else the first bytes do, since Hive gives its files none. */
enum FileFormat {
    TEXT,
    PARQUET,
    ORC,
    AVRO;

    private static final int MAGIC_BYTES = 4;

    static FileFormat of(Path path) throws IOException {
        return switch (SourceFiles.extension(path)) {
            case "csv", "tsv", "txt", "gz" -> TEXT;
            case "parquet", "parq" -> PARQUET;
            case "orc" -> ORC;
            case "avro" -> AVRO;
            case "xls", "xlsx", "ods", "zip", "tar", "tgz", "bz2", "xz", "zst", "snappy" -> {
                FileFormat found = byContents(path);
                if (found == TEXT) {
                    throw Problem.badInput(
                            "%s is none of CSV or TSV (plain or gzipped), Parquet, ORC and Avro. Save it as one of them."
                                    .formatted(path));
                }
                yield found;
            }
            default -> byContents(path);
        };
    }

    Content content(Path path, TableSettings table) throws IOException {
        return switch (this) {
            case TEXT -> CsvContent.of(path, table);
            case PARQUET -> TypedContent.of(path.toString(), "file", () -> new ParquetRows(path, new Precision(table)));
            case ORC -> TypedContent.of(path.toString(), "file", () -> new OrcRows(path, new Precision(table)));
            case AVRO -> TypedContent.of(path.toString(), "file", () -> new AvroFileRows(path));
        };
    }

    private static byte[] bytes(Path path, long position, int length) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            in.skipNBytes(Math.max(0, position));
            return in.readNBytes(length);
        }
    }

    /** A header may begin with ORC too, so that format's last bytes count as well. */
    private static FileFormat byContents(Path path) throws IOException {
        String head = new String(bytes(path, 0, MAGIC_BYTES), StandardCharsets.ISO_8859_1);
        String tail = new String(bytes(path, Files.size(path) - MAGIC_BYTES, MAGIC_BYTES), StandardCharsets.ISO_8859_1);
        return switch (head) {
            case "PAR1" -> PARQUET;
            case "Obj\1" -> AVRO;
            default -> head.startsWith("ORC") && tail.startsWith("ORC") ? ORC : TEXT;
        };
    }
}
