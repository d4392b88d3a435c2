package dev.zipper.source;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Topics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
    private static final String CLEAN = "id,full name,code\n001,张三,NA\n2,\"Lee, J\",\n";
    private static final List<String> ROWS = List.of(
            "{'id': '001', 'full_name': '张三', 'code': 'NA'}", "{'id': '2', 'full_name': 'Lee, J', 'code': null}");
    private static final String ID = "{'name': 'id', 'type': 'long'}";

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF" + CLEAN,
                "id,full name,code\r\n001,张三,NA\r2,\"Lee, J\",",
                "id;full name;code\n001;张三;NA\n2;Lee, J;\n",
                "id\tfull name\tcode\n001\t张三\tNA\n2\tLee, J\t\n",
                "\"id\"|\"full name\"|\"code\"\n\"001\"|\"张三\"|\"NA\"\n\"2\"|\"Lee, J\"|\"\"\n",
                "id, full name, code\n001, 张三, NA\n2, \"Lee, J\", \n",
                "id, \"full name\", code\n001, 张三, NA\n2,\"Lee, J\",\n",
                " id , full name , code \n001,张三,NA\n2,\"Lee, J\",\n",
                "Accounts, all\r\n\r\nExported,today,\r\n" + CLEAN,
                "sep=,\n" + CLEAN,
                "\nid,full name,code\n\n001,张三,NA\n   \n,,\n2,\"Lee, J\",\n,,\n\n",
                "id,full name,code,\n001,张三,NA,\n2,\"Lee, J\",,\n"
            })
    void aFileAsPeopleSaveItGivesTheCleanFilesRows(String text) {
        assertThat(sample(text, "key: ID").json()).isEqualTo(ROWS);
    }

    @Test
    void readsTheEncodingThatAMarkOrTheSettingNames() {
        assertThat(sample(("\uFEFF" + CLEAN).getBytes(UTF_16LE), "key: id").json())
                .isEqualTo(ROWS);
        assertThat(sample(CLEAN.getBytes(Charset.forName("GBK")), "key: id, encoding: GBK")
                        .json())
                .isEqualTo(ROWS);
    }

    @Test
    void bytesOfAnotherEncodingAreRefusedWhereTheyAre() {
        Charset gbk = Charset.forName("GBK");
        String far = "id,name\n" + "1,a\n".repeat(9_000) + "2,张三\n";

        assertThat(sample(far.getBytes(gbk), "key: id").refusal()).contains("line 9002, column 'name'", "'encoding'");
        assertThat(sample("账户,name\n1,a\n".getBytes(gbk), "key: 账户").refusal()).contains("line 1", "'encoding'");
        assertThat(sample(CLEAN.getBytes(UTF_16LE), "key: id").refusal()).contains("'encoding'");
    }

    @Test
    void textIsKeptAsItIs() {
        String emojiEndingInTheMarker = Character.toString(0x1F400);
        String text = " a\n\"b\" \uFFFD" + emojiEndingInTheMarker;

        assertThat(sample("id,v\n1,\"" + text.replace("\"", "\"\"") + "\"\n", "key: id")
                        .rows()
                        .getFirst()
                        .value()
                        .get("v"))
                .hasToString(text);
    }

    @Test
    void aSpaceIsPartOfAValueUnlessEverySeparatorHasOne() {
        assertThat(sample("id,v\n1, a\n", "key: id").json()).containsExactly("{'id': '1', 'v': ' a'}");
        assertThat(sample("id, v\n1, a\n2,b\n", "key: id").json()).startsWith("{'id': '1', 'v': ' a'}");
    }

    @Test
    void readsGzipAndNoticesWhenItIsCutOff() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(CLEAN.getBytes(UTF_8));
        }
        Path path = dir.resolve("t-2016-11-02.csv.GZ");
        Sample sample = new Sample(Sample.write(path, bytes.toByteArray()), Sample.table(dir, "key: id"));
        assertThat(sample.json()).isEqualTo(ROWS);

        Sample.write(path, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 4));
        assertThat(sample.refusal()).contains("cannot be read whole");
    }

    static Stream<Arguments> brokenFiles() {
        return Stream.of(
                arguments("", "is empty"),
                arguments("code,idd\n1,2\n", "line 1: Expected a header with the column 'id'"),
                arguments("code;idd\n1;2\n", "found code, idd. Did you mean 'idd'?"),
                arguments("country,name\nID,Indonesia\nIE,Ireland\n", "found country, name"),
                arguments("id,a b,A_B\n1,2,3\n", "'a b' and 'A_B' mean one column"),
                arguments("id,a,b\n1,\"x\ny\",z\n2,x", "line 4: Expected 3 fields"),
                arguments("title\n\nid,a,b\n1,Lee, J,\n", "line 4: Expected 3 fields"),
                arguments("id,a\n1,x\n2,\"y\n3,z\n", "line 3: Field 2 opens a quote"),
                arguments("id, a\n1, x\n2, \"y\n3, z\n", "line 3"),
                arguments("id,a\n1,\"x\"y\n", "line 2: Field 2 opens a quote"),
                arguments(",id,a\n0,1,x\n", "line 2: Column 1 holds '0'"),
                arguments("id,a\n1,x\n\uFEFFid,a\n2,y\n", "line 3: This repeats the header"));
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void aBrokenFileIsRefusedWithItsLineAndCause(String text, String cause) {
        assertThat(sample(text, "key: id").refusal()).contains(cause);
    }

    @Test
    void aRowPastTheLimitIsRefused() {
        String large = "x".repeat(Topics.MAX_ROW_BYTES);

        assertThat(sample("id,a\n1," + large.substring(10) + "\n", "key: id").rows())
                .hasSize(1);
        assertThat(sample("id,a\n1,x\n2," + large + "\n", "key: id").refusal()).contains("line 3: A row may have");
        assertThat(sample("id,a\n1" + ",".repeat(100_000), "key: id").refusal()).contains("line 2: A row may have");
    }

    @Test
    void aFileThatGrowsWhileItIsLoadedIsRefused() throws IOException {
        Sample sample = sample(CLEAN, "key: id");
        Source file = sample.open(null);
        Files.writeString(sample.path(), "3,c,d\n", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> file.read(new byte[0], (row, bytes) -> {})).hasMessageContaining("changed while");
    }

    @Test
    void keysAreCanonicalTextAndANullPartLeavesTheRowToTheService() {
        TableSettings table = Sample.table(dir, "key: [part, id]", ID, "{'name': 'part', 'type': ['string', 'null']}");

        assertThat(sample("id,part\n007,a|b\n8,\n", table).rows())
                .extracting(Sample.Read::key)
                .containsExactly("a\\|b|7", null);
    }

    @Test
    void aHeaderMatchesTheSchemaByFoldedNamesAndAliasesInAnyOrder() {
        TableSettings table =
                Sample.table(dir, "key: id", ID, "{'name': 'unit_price', 'type': 'int', 'aliases': ['cost']}");

        assertThat(sample("Unit Price,ID\n5,1\n", table).json()).containsExactly("{'id': 1, 'unit_price': 5}");
        assertThat(sample("COST,id\n5,1\n", table).json()).containsExactly("{'id': 1, 'unit_price': 5}");
        assertThat(sample("id,unit_pirce\n1,5\n", table).refusal()).contains("Did you mean 'unit_price'?");
        assertThat(sample("id\n1\n", table).refusal()).contains("lacks the schema's column 'unit_price'");
        assertThat(sample("id,cost\n1,\n", table).refusal()).contains("line 2, column 'cost'", "allow null");
    }

    @Test
    void aColumnThatTheFileLacksTakesItsDefaultOrIsLeftOut() {
        TableSettings table = Sample.table(
                dir,
                "key: id",
                ID,
                "{'name': 'note', 'type': ['null', 'string'], 'default': null}",
                "{'name': 'tier', 'type': 'int', 'default': 3}");

        assertThat(sample("id\n1\n", table).json()).containsExactly("{'id': 1, 'tier': 3}");
    }

    @Test
    void aGivenDateCountsBeforeTheColumnAndTheColumnBeforeThePath() {
        Sample sample = sample("id,day\n1,2020/3/23\n1,20200101\n2,20200101\n", "key: id, date-column: day");
        LocalDate given = LocalDate.of(2021, 1, 1);

        assertThat(sample.rows())
                .extracting(Sample.Read::date)
                .containsExactly("2020-03-23", "2020-01-01", "2020-01-01");
        assertThat(sample.open(given).date()).isEqualTo(given);
        assertThat(sample("id,day\n1,03/04/2020\n", sample.table()).refusal())
                .contains("line 2, column 'day'", "ambiguous");
        assertThat(Sample.of(dir.resolve("t.csv"), CLEAN, Sample.table(dir, "key: id"))
                        .refusal())
                .contains("--date");
    }

    @Test
    void aHeaderAloneIsAnEmptySnapshotOfThePathsDate() {
        Sample sample = sample("id,day\n\n,\n", "key: id, date-column: day");

        assertThat(sample.rows()).isEmpty();
        assertThat(sample.open(null).date()).isEqualTo("2016-11-02");
    }

    @Test
    void onlyAPartitionFolderOrASchemaExcusesAMissingDateColumn() {
        TableSettings table = Sample.table(dir, "key: id, date-column: dt");
        Sample partition = Sample.of(dir.resolve("DT=2020-01-05/part-0"), "id\n1\n", table);
        TableSettings typed = Sample.table(dir, "key: id, date-column: dt", ID, "{'name': 'dt', 'type': 'int'}");

        assertThat(partition.rows()).extracting(Sample.Read::date).containsExactly("2020-01-05");
        assertThat(partition.json()).containsExactly("{'id': '1', 'dt': null}");
        assertThat(sample("id\n1\n", typed).json()).containsExactly("{'id': 1, 'dt': null}");
        assertThat(sample("id,td\n1,2020-01-05\n", table).refusal()).contains("which 'date-column' names");
    }

    private Sample sample(String text, String settings) {
        return sample(text.getBytes(UTF_8), settings);
    }

    private Sample sample(byte[] bytes, String settings) {
        return new Sample(Sample.write(dir.resolve("t-2016-11-02.csv"), bytes), Sample.table(dir, settings));
    }

    private Sample sample(String text, TableSettings table) {
        return Sample.of(dir.resolve("t-2016-11-02.csv"), text, table);
    }
}
