package dev.zipper.testing;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table with a column of each simple Avro type, under awkward names. Its values are spelt as Zipper prints them. */
public final class EveryType {
    private record Column(String name, String type, List<String> texts) {}

    /** 02:30 on 2021-03-14 did not exist in Los Angeles, and 1500-03-01 is another day in the Julian calendar. */
    private static final List<Column> COLUMNS = List.of(
            column("ID", "'string'", "k1", "k2", "k3", "k4"),
            column("order", "'boolean'", "true", "false", "true", null),
            column("user", "'int'", "-2147483648", "2147483647", "0", null),
            column("START_DT", "'long'", "-9223372036854775808", "9223372036854775807", "9007199254740993", null),
            column("账户ID", "'float'", "3.4028235E38", "0.1", "1.2345679", null),
            column("Имя", "'double'", "1.7976931348623157E308", "-0.30000000000000004", "4.9E-324", null),
            column("_1st", decimal(20, 2), "600.00", "-0.01", "999999999999999999.99", null),
            column(
                    "huge",
                    decimal(70, 35),
                    "9".repeat(35) + "." + "9".repeat(35),
                    "-0." + "0".repeat(34) + "1",
                    null,
                    null),
            column(
                    "Größe",
                    logical("bytes", "big-decimal"),
                    "1.5",
                    "-0.000000000000000000001",
                    "1" + "0".repeat(60),
                    null),
            column("Select", "'string'", " a ", "'); -- \\ \"张三\"\n😀", "NULL", null),
            column(
                    "level",
                    "{'type': 'enum', 'name': 'Level', 'symbols': ['LOW', 'HIGH']}",
                    "LOW",
                    "HIGH",
                    "LOW",
                    null),
            column("uid", logical("string", "uuid"), "123e4567-e89b-12d3-a456-426614174000", null, null, null),
            column(
                    "span",
                    "{'type': 'fixed', 'name': 'Span', 'size': 12, 'logicalType': 'duration'}",
                    "P1M2DT3.5S",
                    null,
                    null,
                    null),
            column("blob", "'bytes'", "\\x00", "\\xff00", "\\x5c7827", null),
            column("pair", "{'type': 'fixed', 'name': 'Pair', 'size': 2}", "\\x0000", "\\x2020", null, null),
            column("date", logical("int", "date"), "0001-01-01", "1500-03-01", "9999-12-31", null),
            column("time", logical("int", "time-millis"), "00:00:00", "02:30:00", "23:59:59.999", null),
            column("time6", logical("long", "time-micros"), "00:00:00", "02:30:00", "23:59:59.999999", null),
            moments("at", "timestamp-millis", ".999", "Z"),
            moments("at6", "timestamp-micros", ".999999", "Z"),
            moments("local", "local-timestamp-millis", ".999", ""),
            moments("local6", "local-timestamp-micros", ".999999", ""),
            column("nanos", logical("long", "timestamp-nanos"), "2021-03-14T02:30:00.000000001Z", null, null, null));

    private EveryType() {}

    public static String schema() {
        return COLUMNS.stream()
                .map(column -> "{'name': '%s', 'type': ['null', %s]}".formatted(column.name(), column.type()))
                .collect(joining(", ", "{'type': 'record', 'name': 'Every', 'fields': [", "]}"))
                .replace('\'', '"');
    }

    public static List<List<String>> rows() {
        return IntStream.range(0, 4)
                .mapToObj(row ->
                        COLUMNS.stream().map(column -> column.texts().get(row)).toList())
                .toList();
    }

    public static String csv() {
        StringWriter text = new StringWriter();
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text);
        csv.writeRecord(COLUMNS.stream().map(Column::name).toList());
        rows().forEach(csv::writeRecord);
        return text.toString();
    }

    /** The columns before the two dates. */
    public static List<String> withoutDates(List<String> version) {
        return version.subList(0, COLUMNS.size());
    }

    private static Column column(String name, String type, String... texts) {
        return new Column(name, type, Arrays.asList(texts));
    }

    private static Column moments(String name, String type, String fraction, String zone) {
        return column(
                name,
                logical("long", type),
                "0001-01-01T00:00:00" + zone,
                "2021-03-14T02:30:00" + zone,
                "9999-12-31T23:59:59" + fraction + zone,
                null);
    }

    private static String decimal(int precision, int scale) {
        return "{'type': 'bytes', 'logicalType': 'decimal', 'precision': %d, 'scale': %d}".formatted(precision, scale);
    }

    private static String logical(String carrier, String name) {
        return "{'type': '%s', 'logicalType': '%s'}".formatted(carrier, name);
    }
}
