package dev.zipper.cli;

import dev.zipper.config.NewTable;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a demo loads: the user's files, with the few settings that reading them can take, or else the example. */
final class DemoInput {
    private static final String TABLE = "demo";

    @Parameters(paramLabel = "FILE", description = "Files, or folders of them, with their dates in their names.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private TableOptions options;

    @Option(names = "--date", paramLabel = "D", description = "The date of all the rows, such as 2016-11-02.")
    private @Nullable LocalDate date;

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
            if (!options.isEmpty() || date != null) {
                throw Problem.badInput(
                        "These options describe files, and none was named. Try: zipper demo exports/*.csv --key id");
            }
            return SettingsFile.read(demoFolder.resolve(DemoFolder.CONFIGURATION))
                    .tables()
                    .getFirst();
        }
        return NewTable.parse(TABLE, options.section(), demoFolder);
    }
}
