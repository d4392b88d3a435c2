package dev.zipper.cli;

import dev.zipper.client.TableDraft;
import dev.zipper.column.Role;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        header = "Adds a table to the configuration, with a schema drafted from its files.",
        description =
                "Reads the files whole, and gives each column the type that all its values have. Codes such as 007 stay text. The schema goes to schemas/TABLE.avsc, for you to look over. No service has to be up.",
        footer = {
            "  zipper init account exports/account-2016-11-02.csv --key acid",
            "  zipper init price preise.csv --key shop,item --decimal-mark comma"
        })
final class InitCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The new table's name.")
    private String name;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "A snapshot of it, as files or folders.")
    private List<Path> paths;

    @Mixin
    private TableOptions options;

    @Override
    int run() {
        TableDraft.Result draft;
        try (ProgressDisplay display = new ProgressDisplay(err())) {
            draft = TableDraft.add(configuration(), name, options.section(), paths, display);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RowWriter columns = new TextTable(
                out(),
                Stream.of("column", "type", "role")
                        .map(heading -> new RowWriter.Heading(heading, RowWriter.Kind.TEXT))
                        .toList());
        draft.columns()
                .forEach(column -> columns.row(List.of(
                        column.name(),
                        column.type().toString(),
                        column.role() == Role.DROPPED
                                ? "date"
                                : column.role().name().toLowerCase(Locale.ROOT))));
        columns.finish();
        out().flush();
        draft.notes().forEach(this::progress);
        progress("Added '%s' to %s, with the schema %s, from %s."
                .formatted(name, configuration(), draft.schemaFile(), Outcomes.count(draft.rows(), "row")));
        progress("Next, start or restart 'zipper local', and run 'zipper load %s FILE'.".formatted(name));
        return DONE;
    }
}
