package dev.zipper.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.zipper.column.Column;
import dev.zipper.config.NewTable;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.row.Columns;
import dev.zipper.source.Draft;
import dev.zipper.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.SchemaFormatter;

/** Adds a table to a configuration, with a schema drafted from files. */
public final class TableDraft {
    /** What was written, and each column with its type. */
    public record Result(Path schemaFile, long rows, List<Column> columns, List<String> notes) {}

    private TableDraft() {}

    /** Writes nothing unless all is well. */
    public static Result add(
            Path configuration, String name, ObjectNode section, List<Path> paths, Consumer<LoadProgress> progress)
            throws IOException {
        Path folder = requireNonNull(configuration.toAbsolutePath().getParent());
        NewTable added = new NewTable(configuration, name);
        TableSettings table = NewTable.parse(name, section, folder);
        String schemaPath = "schemas/" + name + ".avsc";
        Path schemaFile = configuration.resolveSibling(schemaPath);
        if (Files.exists(schemaFile)) {
            throw Problem.badInput(
                    "%s exists already. Remove it, or choose another name for the table.".formatted(schemaFile));
        }
        List<Source> sources = Source.files(paths, table, LocalDate.EPOCH);
        ProgressMeter meter = new ProgressMeter(sources, progress);
        Draft draft = Draft.of(sources, table, meter::rowRead);
        Files.createDirectories(schemaFile.getParent());
        Files.writeString(schemaFile, SchemaFormatter.format("json/pretty", draft.schema()) + "\n");
        try {
            ObjectNode whole = section.deepCopy().put("schema", schemaPath);
            NewTable.parse(name, whole, folder);
            added.write(whole);
        } catch (IOException | Problem e) {
            Files.delete(schemaFile);
            throw e;
        }
        return new Result(
                schemaFile,
                draft.rows(),
                Columns.of(draft.schema(), table.table().roles()),
                draft.notes());
    }
}
