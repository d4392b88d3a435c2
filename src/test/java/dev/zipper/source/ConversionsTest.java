package dev.zipper.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericFixed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
    private static final Map<String, String> TYPES = Map.of(
            "money", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 6, 'scale': 2}",
            "wide", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 38, 'scale': 6}",
            "fixed-money",
                    "{'type': 'fixed', 'name': 'F', 'size': 10, 'logicalType': 'decimal', 'precision': 22, 'scale': 2}",
            "fixed-uuid", "{'type': 'fixed', 'name': 'F', 'size': 16, 'logicalType': 'uuid'}",
            "duration", "{'type': 'fixed', 'name': 'F', 'size': 12, 'logicalType': 'duration'}",
            "fixed", "{'type': 'fixed', 'name': 'F', 'size': 2}",
            "enum", "{'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']}",
            "array", "{'type': 'array', 'items': 'int'}");

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean                     | TRUE                                 | true
            boolean                     | n                                    | false
            int                         | ' -007 '                             | -7
            int                         | 12.0                                 | 12
            int                         | 1.2e3                                | 1200
            int                         | ' '                                  | null
            long                        | -9223372036854775808                 | -9223372036854775808
            long                        | +5                                   | 5
            float                       | 0.1                                  | 0.1
            float                       | 1234.56000000                        | 1234.56
            double                      | 0.10000000000000001                  | 0.1
            double                      | -1.5E300                             | -1.5E300
            double                      | -inf                                 | -Infinity
            double                      | NaN                                  | NaN
            money                       | 1.28                                 | 0080
            money                       | -1.280                               | 80
            money                       | .0                                   | 00
            fixed-money                 | -2.56                                | ffffffffffffffffff00
            fixed-money                 | -2.56e0                              | ffffffffffffffffff00
            bytes big-decimal           | 1.50                                 | 04009604
            bytes                       | \\x00fF                              | 00ff
            fixed                       | 0x0102                               | 0102
            enum                        | B                                    | B
            string uuid                 | 123E4567-E89B-12D3-A456-426614174000 | 123e4567-e89b-12d3-a456-426614174000
            fixed-uuid                  | 123e4567-e89b-12d3-a456-426614174000 | 123e4567e89b12d3a456426614174000
            duration                    | P1Y2M3DT0.5S                         | 0e00000003000000f4010000
            duration                    | PT1S                                 | 0000000000000000e8030000
            int date                    | 1970/1/3                             | 2
            int date                    | 1969-12-31 00:00:00                  | -1
            int time-millis             | 0:01:01.5                            | 61500
            long time-micros            | 00:00:01.000002                      | 1000002
            long timestamp-millis       | 1970-01-01 08:00:01+08:00            | 1000
            long timestamp-micros       | 1969-12-31T23:59:59.999999Z          | -1
            long timestamp-nanos        | 1970-01-01T00:00:01.000000002Z       | 1000000002
            long local-timestamp-millis | 1970-01-02                           | 86400000
            long local-timestamp-micros | 1970-01-01 00:01                     | 60000000
            long local-timestamp-nanos  | 1970-01-01T00:00:00.5                | 500000000
            """)
    void convertsExactly(String type, String text, String avro) {
        assertThat(shown(values(type, List.of(text)).getFirst())).isEqualTo(avro);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean                     | maybe                         | true or false
            int                         | 2147483648                    | never rounds
            int                         | 12.5                          | never rounds
            int                         | -                             | digits 0 to 9
            int                         | n/a                           | leave the field empty
            long                        | 9223372036854775808           | never rounds
            long                        | 1.23457E+15                   | spreadsheet
            long                        | 1e-999999999                  | never rounds
            float                       | 16777217                      | never rounds
            float                       | 1234567.89                    | never rounds
            double                      | 9007199254740993              | never rounds
            double                      | 0.1234567890123456789012      | never rounds
            double                      | 1e400                         | never rounds
            double                      | 1e-400                        | never rounds
            double                      | 1.5d                          | digits 0 to 9
            double                      | 12,5                          | decimal comma
            money                       | 1.005                         | never rounds
            money                       | 10000                         | never rounds
            money                       | 1,234.50                      | thousands separator
            money                       | .                             | digits 0 to 9
            bytes                       | deadbeef                      | hexadecimal
            fixed                       | 0x01                          | 2 bytes
            enum                        | a                             | one of A, B
            string uuid                 | 1-1-1-1-1                     | a UUID
            duration                    | -P1D                          | no negative
            duration                    | 3 days                        | ISO 8601
            array                       | [1]                           | Avro array
            int date                    | 03/04/2020                    | ambiguous
            int date                    | 2020-03-04 10:00              | lose the time
            int time-millis             | 10:00:00.0001                 | never rounds
            long timestamp-millis       | 2020-03-04 10:00:00           | local-timestamp
            long timestamp-micros       | 2020-03-04T10:00:00.0000001Z  | never rounds
            long timestamp-nanos        | 2999-12-31T00:00:00Z          | 2262
            long local-timestamp-millis | 2020-03-04T10:00:00Z          | lose the offset
            """)
    void refusesWhatWouldChangeOrIsAmbiguous(String type, String text, String cause) {
        assertThat(sample(type, List.of(text)).refusal()).contains("line 2, column 'v'", "'" + text + "'", cause);
    }

    @Test
    void betweenSemicolonsAPointBeforeThreeDigitsIsAmbiguous() {
        Sample sample = sample("int", List.of("1.000"));
        assertThat(sample.json()).containsExactly("{'id': 1, 'v': 1}");

        assertThat(Sample.of(sample.path(), "id;v\n1;1.000\n", sample.table()).refusal())
                .contains("thousands separator");
    }

    @Test
    void aDateColumnWithoutAnOffsetIsInTheDateZone() {
        var table =
                Sample.table(dir, "key: id, date-column: v, date-zone: Europe/Berlin", fields("long timestamp-millis"));
        Sample sample = Sample.of(dir.resolve("t.csv"), "id,v\n1,1970-01-01 01:00\n2,1970-01-01T23:00Z\n", table);

        assertThat(sample.json()).containsExactly("{'id': 1, 'v': 0}", "{'id': 2, 'v': 82800000}");
        assertThat(sample.rows()).extracting(Sample.Read::date).containsExactly("1970-01-01", "1970-01-02");
        assertThat(Sample.of(sample.path(), "id,v\n1,2020-10-25 02:30\n", table).refusal())
                .contains("repeated");
    }

    @Test
    void randomValuesComeBackAsTheJdkPrintedThem() {
        long seed = new Random().nextLong();
        System.out.println("ConversionsTest seed " + seed);
        Random random = new Random(seed);
        Supplier<BigDecimal> decimal = () -> new BigDecimal(
                new BigInteger(random.nextInt(100), random).multiply(BigInteger.valueOf(random.nextInt(3) - 1L)),
                random.nextInt(7));

        roundTrip("long", () -> random.nextLong() >> random.nextInt(64), String::valueOf, value -> value);
        roundTrip(
                "double", () -> random.nextGaussian() * Math.pow(10, random.nextInt(20) - 8), String::valueOf, v -> v);
        roundTrip("double", () -> random.nextInt() / 100.0, String::valueOf, value -> value);
        roundTrip("float", () -> (float) random.nextGaussian() * 1000, String::valueOf, value -> value);
        roundTrip(
                "wide",
                decimal,
                BigDecimal::toPlainString,
                value -> ByteBuffer.wrap(value.setScale(6).unscaledValue().toByteArray()));
        roundTrip(
                "long timestamp-micros",
                () -> random.nextLong(-1L << 55, 1L << 57),
                micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString(),
                value -> value);
    }

    private <T> void roundTrip(String type, Supplier<T> source, Function<T, String> text, Function<T, Object> avro) {
        List<T> values = Stream.generate(source).limit(5_000).toList();

        assertThat(values(type, values.stream().map(text).toList()))
                .isEqualTo(values.stream().map(avro).toList());
    }

    private List<Object> values(String type, List<String> texts) {
        List<Object> values = new ArrayList<>();
        sample(type, texts).rows().forEach(row -> values.add(row.value().get("v")));
        return values;
    }

    private Sample sample(String type, List<String> texts) {
        String text = "id\tv\n1\t" + String.join("\n1\t", texts) + "\n";
        return Sample.of(dir.resolve("t-2016-11-02.tsv"), text, Sample.table(dir, "key: id", fields(type)));
    }

    private static String[] fields(String type) {
        String[] words = type.split(" ", 2);
        String json = words.length == 2
                ? "{'type': '%s', 'logicalType': '%s'}".formatted(words[0], words[1])
                : TYPES.getOrDefault(type, "'" + type + "'");
        return new String[] {"{'name': 'id', 'type': 'int'}", "{'name': 'v', 'type': ['null', " + json + "]}"};
    }

    private static String shown(Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof GenericFixed fixed ? HexFormat.of().formatHex(fixed.bytes()) : String.valueOf(value);
    }
}
