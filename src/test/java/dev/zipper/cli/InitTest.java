package dev.zipper.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.config.Habits;
import dev.zipper.config.Settings;
import dev.zipper.row.DateOrder;
import dev.zipper.source.Source;
import dev.zipper.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1                   | -20                        | long
            1                   | 2.50                       | decimal(38,2)
            1                   | 007                        | text
            1                   | +49                        | text
            1                   | 110101199003070011         | text
            1                   | 12E3                       | text
            1                   | 0.30000000000000004        | double
            1.5                 | 1.5e-7                     | double
            1.5                 | NaN                        | double
            nan                 | inf                        | text
            TRUE                | false                      | boolean
            0                   | 1                          | long
            Y                   | N                          | text
            2020/3/23           | 2 Nov 2016                 | date
            2020-03-23          | 2020-03-23 10:00:00.5      | local-timestamp(6)
            2020-03-23T10:00Z   | 2020-03-23 10:00:00+08     | timestamp(6)
            2020-03-23 10:00    | 2020-03-23T10:00Z          | text
            9:30                | 10:00:01                   | time(6)
            ''                  | ''                         | text
            """)
    void aColumnGetsTheTypeThatAllItsValuesHave(String first, String last, String type) {
        Cli cli = new Cli(dir, "");
        String file = cli.file("t.csv", "id,v\n" + ("1," + first + "\n").repeat(200) + "2,\n3," + last + "\n");

        assertThat(cli.run("init", "t", file, "--key", "ID").exits(0).lines())
                .anySatisfy(line -> assertThat(line.split(" +", -1)).containsExactly("v", type, "tracked"));
        Source.files(List.of(Path.of(file)), cli.settings().table("t"), LocalDate.EPOCH)
                .getFirst()
                .read(new byte[0], (row, bytes) -> assertThat(row.key()).isNotNull());
    }

    @Test
    void anAmbiguousColumnStaysTextUntilAnOptionSettlesIt() {
        Cli cli = new Cli(dir, "");
        String file = cli.file("t.csv", "id;born;price;stock\n1;03/04/2020;12,5;1.000\n");

        assertThat(cli.run("init", "a", file, "--key", "id").exits(0).err())
                .contains(
                        "'born' stays text",
                        "--date-order",
                        "'price' stays text",
                        "--decimal-mark",
                        "'stock' stays text");
        assertThat(cli.run("init", "b", file, "--key", "id", "--date-order", "day-first", "--decimal-mark", "comma")
                        .exits(0)
                        .out())
                .containsPattern("born +date")
                .containsPattern("price +decimal\\(38,1\\)")
                .containsPattern("stock +long");
        assertThat(cli.settings().table("b").habits()).isEqualTo(new Habits(null, DateOrder.DAY_FIRST, ',', null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# mine\ntables:\n    old: {key: id}  # kept\n\n# after\nwarehouse: none\n",
                "tables:\r\n  old:\r\n    key: id # kept",
                "tables: {old: {key: id}} # kept\nwarehouse: none\n",
                "{\"tables\": {\"old\": {\"key\": \"id\"}}} # kept",
                "tables: # kept\nwarehouse: none\n",
                "tables: {} # kept",
                "warehouse: none # kept",
                "{warehouse: none} # kept",
                "# kept"
            })
    void theRestOfTheConfigurationStays(String yaml) throws IOException {
        Cli cli = new Cli(dir, yaml);
        Settings before = cli.settings();

        cli.run("init", "new", cli.file("t.csv", "no,账户 #1\n1,2\n"), "--key", "no,账户 #1")
                .exits(0);

        assertThat(cli.settings().tables())
                .containsAll(before.tables())
                .hasSize(before.tables().size() + 1);
        assertThat(cli.settings().table("new").table().roles().key()).containsExactly("no", "账户 #1");
        assertThat(cli.settings().warehouse()).isEqualTo(before.warehouse());
        assertThat(Files.readString(dir.resolve("zipper.yaml"))).contains("# kept");
    }

    @Test
    void aFailureWritesNothing() throws IOException {
        Cli cli = new Cli(dir, "tables: {old: {key: id}}");
        String file = cli.file("t.csv", "id,begindt\n1,2\n");

        assertThat(cli.run("init", "old", file, "--key", "id").exits(2).err()).contains("already");
        assertThat(cli.run("init", "t", file, "--key", "idd").exits(2).err()).contains("Did you mean 'id'?");
        assertThat(cli.run("init", "t", file, "--key", "id").exits(2).err()).contains("one that Zipper adds");
        assertThat(cli.run("init", "t", cli.file("u.csv", "id,v\n1,2\n3\n"), "--key", "id")
                        .exits(2)
                        .err())
                .contains("line 3");

        assertThat(Files.readString(dir.resolve("zipper.yaml"))).isEqualTo("tables: {old: {key: id}}");
        assertThat(dir.resolve("schemas/t.avsc")).doesNotExist();
    }
}
