package dev.zipper.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a demo loads: the user's files, with the few settings that reading them can take, or else the example. */
final class DemoInput {
    private static final String TABLE = "demo";

    @Parameters(
            paramLabel = "FILE",
            description = "CSV or TSV files, or folders of them, with their dates in their names.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--key", split = ",", paramLabel = "COLUMN", description = "The columns that identify a row.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--date-column", paramLabel = "COLUMN", description = "Takes each row's date from this column.")
    private @Nullable String dateColumn;

    @Option(names = "--date", paramLabel = "D", description = "The date of all the rows, such as 2016-11-02.")
    private @Nullable LocalDate date;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The files' encoding, such as GBK (default: UTF-8).")
    private @Nullable String encoding;

    boolean isExample() {
        return files.isEmpty();
    }

    List<Path> paths(Path demoFolder) {
        return isExample() ? List.of(demoFolder.resolve(DemoFolder.ROWS)) : files;
    }

    @Nullable
    LocalDate date() {
        return date;
    }

    TableSettings table(Path demoFolder) {
        if (isExample()) {
            if (!key.isEmpty() || dateColumn != null || date != null || encoding != null) {
                throw Problem.badInput(
                        "These options describe files, and none was named. Try: zipper demo exports/*.csv --key id");
            }
            return SettingsFile.read(demoFolder.resolve(DemoFolder.CONFIGURATION))
                    .tables()
                    .get(0);
        }
        if (key.isEmpty()) {
            throw Problem.badInput(
                    "Name the column that identifies a row, such as --key id; or several, such as --key shop,item.");
        }
        ObjectNode configuration = JsonNodeFactory.instance.objectNode();
        ObjectNode table = configuration.putObject("tables").putObject(TABLE);
        key.forEach(table.putArray("key")::add);
        table.put("date-column", dateColumn).put("encoding", encoding).removeNulls();
        return SettingsFile.parse(configuration.toString(), demoFolder).table(TABLE);
    }
}
