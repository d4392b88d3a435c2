package dev.zipper.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

/** What commands say before they need any service. */
class UsageTest {
    @TempDir
    Path dir;

    private Cli cli;

    @BeforeEach
    void configure() {
        cli = new Cli(dir, "tables: {account: {key: [acid]}}");
    }

    static Stream<String> commands() {
        return Stream.of(Zipper.class.getAnnotation(Command.class).subcommands())
                .map(type -> type.getAnnotation(Command.class).name());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandsHelpShowsAnExample(String command) {
        assertThat(Cli.runBare(command, "--help").exits(0).out())
                .containsSubsequence("Example:", "  zipper " + command);
    }

    @Test
    void noArgumentsListTheCommands() {
        assertThat(Cli.runBare().exits(2).err()).contains(commands().toList());
    }

    @Test
    void theVersionIsTheProjectsAndCompletionKnowsTheOptions() {
        assertThat(Cli.runBare("--version").exits(0).out()).matches("zipper \\d+\\.\\d+\\.\\d+\\R");
        assertThat(Cli.runBare("completion").exits(0).out()).contains("--as-of", "complete -F");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "stauts | Did you mean 'status'?",
                "status --jsno | Did you mean '--json'?",
                "status a b | 'b' is one too many",
                "status acount | Did you mean 'account'?",
                "seal account | --date",
                "seal account --date 2016-02-30 | a date such as 2016-11-02, and found '2016-02-30'",
                "seal account --date 2016-11-02 --rows -1 | a whole number, 0 or more",
                "wait account --date 2016-11-02 --timeout soon | a whole number",
                "approve account --date 2016-11-02 --delta --full | not both",
                "chain account --as-of 2016-11-02 --current | not both",
                "chain account --format xml | table, csv or json",
                "reset account | add --yes",
                "load account | Name files or folders",
                "demo pom.xml | --key id",
                "demo --key id | none was named",
                "demo nowhere-2016-11-02.csv --key id | no file or folder",
                "serve --http 18080 | HOST:PORT",
                "load account nowhere-2016-11-02.csv | no file or folder nowhere-2016-11-02.csv",
            })
    void aMistakeGetsOneLineAndStatusTwo(String line, String expected) {
        Cli.Result result = cli.run(line.split(" ", -1)).exits(2);
        assertThat(result.err()).hasLineCount(1).contains(expected);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aFileWithoutTheKeyColumnIsRefused() {
        String file = cli.file("2016-11-01.csv", "acd,balance\nA,1\n");
        assertThat(cli.run("load", "account", file).exits(2).err())
                .hasLineCount(1)
                .contains(file, "acid");
    }

    @Test
    void aBadSettingIsNamedWithASuggestion() {
        Cli misspelt = new Cli(dir, "tables: {account: {key: [acid], trak: [balance]}}");
        assertThat(misspelt.run("status").exits(2).err()).contains("trak", "'track'");
    }

    @Test
    void theConfigurationMayBeNamedBeforeOrAfterTheCommand() {
        String file = dir.resolve("zipper.yaml").toString();
        assertThat(Cli.runBare("setup", "--print", "-c", file).exits(0).out())
                .contains("account.snapshots")
                .isEqualTo(Cli.runBare("-c", file, "setup", "--print").exits(0).out());
        assertThat(Cli.runBare("status", "-c", file + ".old").exits(2).err()).contains(file + ".old");
    }
}
