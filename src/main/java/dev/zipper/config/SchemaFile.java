package dev.zipper.config;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads the file that a table's {@code schema} names. */
final class SchemaFile {
    private SchemaFile() {}

    static Form<Schema> form(Path baseDir) {
        return new Form<>("the path of an Avro schema", path -> path.isBlank() ? null : parse(text(baseDir, path)));
    }

    private static String text(Path baseDir, String path) {
        try {
            return SettingsFile.text(baseDir.resolve(path));
        } catch (IOException | InvalidPathException e) {
            throw Problem.badInput("This names no readable UTF-8 file. A relative path starts at %s."
                    .formatted(baseDir.toAbsolutePath()));
        }
    }

    private static Schema parse(String json) {
        try {
            Schema schema = new Schema.Parser().parse(json);
            if (schema.getType() != Schema.Type.RECORD) {
                throw Problem.badInput("Expected an Avro record with a field for each column, and found the type %s."
                        .formatted(schema.getType().getName()));
            }
            // The parser passes over an invalid logical type, which would turn a decimal into plain bytes.
            schema.getFields().stream()
                    .map(Schema.Field::schema)
                    .flatMap(type -> (type.isUnion() ? type.getTypes() : List.of(type)).stream())
                    .forEach(LogicalTypes::fromSchema);
            return schema;
        } catch (AvroRuntimeException | IllegalArgumentException | NullPointerException e) {
            String reason = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            throw Problem.badInput("The file is no valid Avro schema: " + reason.replaceAll("\\s+", " "));
        }
    }
}
