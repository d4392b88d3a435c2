package dev.zipper.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import dev.zipper.row.Columns;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import dev.zipper.row.RowCheck;
import dev.zipper.testing.Mutations;
import dev.zipper.testing.TypedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.orc.CompressionKind;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedFilesTest {
    private static final String ID = "{'name': 'id', 'type': 'long'}";

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                        | boolean            | true
            (-7)::tinyint                               | int                | -7
            4294967295::uinteger                        | long               | 4294967295
            18446744073709551615::ubigint               | decimal(20,0)      | 18446744073709551615
            0.1::float                                  | float              | 0.1
            'nan'::double                               | double             | NaN
            -1.50::decimal(4,2)                         | decimal(4,2)       | -1.50
            -12345678901234567890.5::decimal(38,1)      | decimal(38,1)      | -12345678901234567890.5
            '张三'                                       | text               | 张三
            '\\x00\\xff'::blob                          | bytes              | \\x00ff
            uuid '123e4567-e89b-12d3-a456-426614174000' | text               | 123e4567-e89b-12d3-a456-426614174000
            date '0001-01-01'                           | date               | 0001-01-01
            time '09:30:00.000001'                      | time(6)            | 09:30:00.000001
            timestamp '1969-12-31 23:59:59.999999'      | local-timestamp(6) | 1969-12-31T23:59:59.999999
            timestamptz '2020-01-01 08:00:00+08'        | timestamp(6)       | 2020-01-01T00:00:00Z
            timestamp_ns '2020-01-01 00:00:00.000000001' | nano-timestamp    | 2020-01-01T00:00:00.000000001
            [[1, NULL], []]                             | json               | [[1,null],[]]
            {'b c': 1.5::decimal(3,1), 'a': map{7: 'x'}} | json              | {"a":{"7":"x"},"b_c":1.5}
            """)
    void aParquetColumnKeepsItsTypeAndValue(String literal, String type, String text) throws Exception {
        Path file = TypedFiles.parquet(
                file("parquet"), "SELECT 1 AS id, %s AS v UNION ALL SELECT 2, NULL ORDER BY id".formatted(literal), "");

        assertThat(column(file, "")).containsExactly(type, text, null);
    }

    static Stream<Arguments> orcColumns() {
        return Stream.of(
                arguments("boolean", "1", "boolean", "true"),
                arguments("smallint", "-7", "int", "-7"),
                arguments("float", "0.1", "float", "0.1"),
                arguments("decimal(6,3)", "-1.5", "decimal(6,3)", "-1.500"),
                arguments("decimal(38,2)", "12345678901234567890", "decimal(38,2)", "12345678901234567890.00"),
                arguments("string", "", "text", ""),
                arguments("binary", "A", "bytes", "\\x41"),
                arguments("date", "2016-11-02", "date", "2016-11-02"),
                arguments(
                        "timestamp", "1960-01-01T00:00:01.000001", "local-timestamp(6)", "1960-01-01T00:00:01.000001"),
                arguments(
                        "timestamp with local time zone",
                        "2020-01-01T00:00:00",
                        "timestamp(6)",
                        "2020-01-01T00:00:00Z"),
                arguments(
                        "struct<b:array<int>,a:map<int,string>>",
                        List.of(Arrays.asList("1", null), List.of("7", "x")),
                        "json",
                        "{\"a\":{\"7\":\"x\"},\"b\":[1,null]}"));
    }

    @ParameterizedTest
    @MethodSource("orcColumns")
    void anOrcColumnKeepsItsTypeAndValue(String orcType, Object value, String type, String text) throws Exception {
        Path file = TypedFiles.orc(
                file("orc"),
                "struct<id:int,v:" + orcType + ">",
                CompressionKind.ZLIB,
                List.of("1", value),
                Arrays.asList("2", null));

        assertThat(column(file, "")).containsExactly(type, text, null);
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, uncompressed",
        "parquet, snappy",
        "parquet, gzip",
        "parquet, zstd",
        "parquet, lz4_raw",
        "orc, NONE",
        "orc, ZLIB",
        "orc, SNAPPY",
        "orc, LZ4",
        "orc, ZSTD",
        "avro, null",
        "avro, deflate",
        "avro, snappy",
        "avro, zstandard",
        "avro, bzip2",
        "avro, xz"
    })
    void everyCodecIsReadWhateverTheNameAndAFileThatIsCutOffIsRefused(String format, String codec) throws Exception {
        Path file = Files.move(twoRows(format, codec), dir.resolve("20161102_0"));
        assertThat(column(file, "")).containsExactly("text", "a", "b");

        Path cut = Sample.write(file(format), Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 9));
        assertThat(new Sample(cut, Sample.table(dir, "key: id")).refusal()).contains("cannot be read whole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void damagedBytesGiveRowsOrAMessageAndNothingElse(String format) throws Exception {
        byte[] whole = Files.readAllBytes(twoRows(
                format,
                Map.of("parquet", "snappy", "orc", "ZLIB", "avro", "null").get(format)));
        Sample sample = new Sample(file(format), Sample.table(dir, "key: id"));
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 150; i++) {
            Sample.write(sample.path(), Mutations.of(whole, random));
            try {
                sample.open(null).read(new byte[0], (row, bytes) -> {});
            } catch (Problem problem) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            123456789012::double                  | 'long'                                                                   |                          | 123456789012
            0.1::float                            | 'double'                                                                 |                          | 0.1
            12.5::double                          | {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}  | decimal-mark: comma      | 12.50
            '1.234,5'                             | 'double'                                                                 | decimal-mark: comma      | 1234.5
            '张'::varchar                          | 'string'                                                                 |                          | 张
            encode('张')                           | 'string'                                                                 |                          | 张
            [1, 2]                                | 'string'                                                                 |                          | [1,2]
            [1, 2]                                | {'type': 'array', 'items': 'long'}                                       |                          | [1,2]
            timestamp '2020-03-23'                | {'type': 'int', 'logicalType': 'date'}                                   |                          | 2020-03-23
            timestamp '2020-03-23 08:00'          | {'type': 'long', 'logicalType': 'timestamp-millis'}                      | time-zone: Asia/Shanghai | 2020-03-23T00:00:00Z
            timestamptz '2020-03-23 00:00:00+00'  | {'type': 'long', 'logicalType': 'local-timestamp-millis'}                | time-zone: Asia/Shanghai | 2020-03-23T08:00:00
            """)
    void aValueTakesTheSchemasTypeIfThatHoldsItExactly(String literal, String type, String setting, String text)
            throws Exception {
        Path file = TypedFiles.parquet(file("parquet"), "SELECT 1 AS \"ID\", %s AS \"V\"".formatted(literal), "");

        assertThat(column(file, setting == null ? "" : ", " + setting, ID, "{'name': 'v', 'type': " + type + "}"))
                .element(1)
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.005::double                | {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2} | never rounds
            3000000000                   | 'int'                                                                   | never rounds
            NULL::int                    | 'int'                                                                   | allow null
            timestamp '2020-03-23 08:00' | {'type': 'int', 'logicalType': 'date'}                                  | lose the time
            timestamp '2020-03-23 08:00' | {'type': 'long', 'logicalType': 'timestamp-micros'}                     | 'time-zone'
            """)
    void anyOtherIsRefusedWithItsRow(String literal, String type, String cause) throws Exception {
        Path file = TypedFiles.parquet(file("parquet"), "SELECT 1 AS id, %s AS v".formatted(literal), "");

        assertThat(new Sample(file, Sample.table(dir, "key: id", ID, "{'name': 'v', 'type': " + type + "}")).refusal())
                .contains("row 1, column 'v'", cause);
    }

    @Test
    void nanosecondsAreReadOnlyForASchemaThatAsksForThem() throws Exception {
        Path file = TypedFiles.orc(
                file("orc"),
                "struct<id:int,v:timestamp>",
                CompressionKind.ZLIB,
                List.of("1", "2020-01-01T00:00:00.000000001"));

        assertThat(new Sample(file, Sample.table(dir, "key: id")).refusal()).contains("row 1, column 'v'", "-nanos");
        assertThat(column(
                        file,
                        "",
                        ID,
                        "{'name': 'v', 'type': {'type': 'long', 'logicalType': 'local-timestamp-nanos'}}"))
                .endsWith("2020-01-01T00:00:00.000000001");
    }

    @Test
    void readsWhatOlderParquetWritersWrite() throws Exception {
        MessageType type = MessageTypeParser.parseMessageType(
                "message m { required int32 id; required int96 v; optional group old (LIST) { repeated int32 array; } required int32 day (DATE); }");
        Group row = new SimpleGroup(type)
                .append("id", 1)
                .append("v", new NanoTime(2_458_850, 3_600_000_001_000L))
                .append("day", -200_000);
        row.addGroup("old").append("array", 4).append("array", 5);
        for (String calendar : List.of("true", "false")) {
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file(calendar)))
                    .withType(type)
                    .withExtraMetaData(Map.of("writer.date.proleptic", calendar))
                    .build()) {
                writer.write(row);
            }
        }

        assertThat(column(file("true"), "")).containsExactly("timestamp(6)", "2020-01-01T01:00:00.000001Z");
        assertThat(new Sample(file("true"), Sample.table(dir, "key: id")).json().getFirst())
                .contains("'old': [4, 5]");
        assertThat(new Sample(file("false"), Sample.table(dir, "key: id")).refusal())
                .contains("column 'day'", "Julian");
    }

    @Test
    void partitionFoldersBelowTheNamedOneAreColumnsAndTheDateIsNot() throws Exception {
        Path root = dir.resolve("env=prod/account");
        TypedFiles.parquet(root.resolve("dt=2016-11-02/region=e%2Fu/part-0"), "SELECT 1 AS id", "");
        Sample.write(root.resolve("dt=2016-11-03/region=__HIVE_DEFAULT_PARTITION__/part-0"), "id\n1\n".getBytes(UTF_8));
        List<String> rows = new ArrayList<>();

        for (Source source : Source.files(List.of(root), Sample.table(dir, "key: id"), null)) {
            assertThat(source.schema().getFields())
                    .extracting(Schema.Field::name)
                    .containsExactly("id", "region");
            rows.add(source.date() + " " + texts(source).getFirst());
        }

        assertThat(rows).containsExactly("2016-11-02 e/u", "2016-11-03 null");
    }

    @Test
    void aHeaderThatBeginsLikeOrcIsText() {
        assertThat(Sample.of(dir.resolve("t_20161102"), "ORCID,id\nx,1\n", Sample.table(dir, "key: id"))
                        .json())
                .containsExactly("{'ORCID': 'x', 'id': '1'}");
    }

    private Path twoRows(String format, String codec) throws Exception {
        return switch (format) {
            case "parquet" ->
                TypedFiles.parquet(file(format), "FROM (VALUES (1, 'a'), (2, 'b')) t(id, v)", ", COMPRESSION " + codec);
            case "orc" ->
                TypedFiles.orc(
                        file(format),
                        "struct<id:int,v:string>",
                        CompressionKind.valueOf(codec),
                        List.of("1", "a"),
                        List.of("2", "b"));
            default ->
                TypedFiles.avro(
                        file(format),
                        "{'type': 'record', 'name': 'R', 'fields': [" + ID + ", {'name': 'v', 'type': 'string'}]}",
                        codec,
                        "{'id': 1, 'v': 'a'}",
                        "{'id': 2, 'v': 'b'}");
        };
    }

    private Path file(String extension) {
        return dir.resolve("t-2016-11-02." + extension);
    }

    /** The second column's type, and then its values. */
    private List<String> column(Path file, String settings, String... fields) {
        Source source = new Sample(file, Sample.table(dir, "key: id" + settings, fields)).open(null);
        List<String> found = texts(source);
        found.add(
                0,
                Columns.of(source.schema(), Roles.keyedBy(List.of()))
                        .get(1)
                        .type()
                        .toString());
        return found;
    }

    private static List<String> texts(Source source) {
        Row view = Fields.view(source.schema());
        List<String> texts = new ArrayList<>();
        source.read(new byte[0], (row, bytes) -> {
            view.wrap(view.layout(), row.value(), 0, row.value().length);
            RowCheck.check(view, Database.POSTGRESQL);
            texts.add(Fields.text(view, 1));
        });
        return texts;
    }
}
