package dev.zipper.cases;

import static dev.zipper.protocol.HoldReason.COLUMN_LOST;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.simulation.Message;
import dev.zipper.simulation.RealRig;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schemas and their changes, from the snapshot topic through to PostgreSQL. */
@Tag(Real.EAST)
@Tag(Real.WEST)
class SchemasIT {
    /** A column's Avro type and a value of it; then the type and the text that PostgreSQL must have. */
    private record Typed(String avro, Function<Schema, Object> value, String sqlType, String text) {}

    private static final String NESTED =
            "{'type': 'record', 'name': 'N', 'fields': [{'name': 'n', 'type': 'int'}, {'name': 'tags', 'type': {'type': 'array', 'items': 'string'}}]}";

    /** 2021-03-14T02:30:00, which the clocks of Los Angeles skipped. */
    private static final long SECONDS = 1_615_689_000L;

    private static final List<Typed> TYPES = List.of(
            plain("'null'", null, "text", null),
            plain("'boolean'", true, "boolean", "true"),
            plain("'int'", Integer.MIN_VALUE, "integer", "-2147483648"),
            plain("'long'", Long.MAX_VALUE, "bigint", "9223372036854775807"),
            plain("'float'", 0.1f, "real", "0.1"),
            plain("'double'", Double.NaN, "double precision", "NaN"),
            plain("'string'", "张三 '); --", "text", "张三 '); --"),
            plain("'bytes'", ByteBuffer.wrap(new byte[] {0, -1}), "bytea", "\\x00ff"),
            new Typed(
                    "{'type': 'enum', 'name': 'E', 'symbols': ['ON', 'OFF']}",
                    type -> new GenericData.EnumSymbol(type, "OFF"),
                    "text",
                    "OFF"),
            fixed("'name': 'F'", "cafe", "bytea", "\\xcafe"),
            plain(
                    "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 20, 'scale': 2}",
                    new BigDecimal("-123456789012345678.90"),
                    "numeric(20,2)",
                    "-123456789012345678.90"),
            fixed("'name': 'D', 'logicalType': 'decimal', 'precision': 4, 'scale': 3", "05dc", "numeric(4,3)", "1.500"),
            new Typed(
                    "{'type': 'bytes', 'logicalType': 'big-decimal'}",
                    type -> new Conversions.BigDecimalConversion()
                            .toBytes(new BigDecimal("0.000125"), type, type.getLogicalType()),
                    "numeric",
                    "0.000125"),
            logical(
                    "string",
                    "uuid",
                    "00112233-4455-6677-8899-aabbccddeeff",
                    "text",
                    "00112233-4455-6677-8899-aabbccddeeff"),
            fixed(
                    "'name': 'U', 'logicalType': 'uuid'",
                    "00112233445566778899aabbccddeeff",
                    "text",
                    "00112233-4455-6677-8899-aabbccddeeff"),
            fixed("'name': 'P', 'logicalType': 'duration'", "0100000002000000ac0d0000", "text", "P1M2DT3.5S"),
            logical("int", "date", LocalDate.of(1582, 10, 10), "date", "1582-10-10"),
            logical("int", "time-millis", 86_399_999, "time without time zone", "23:59:59.999"),
            logical("long", "time-micros", 1L, "time without time zone", "00:00:00.000001"),
            logical(
                    "long",
                    "timestamp-millis",
                    SECONDS * 1_000 + 1,
                    "timestamp with time zone",
                    "2021-03-14 02:30:00.001+00"),
            logical("long", "timestamp-micros", -1L, "timestamp with time zone", "1969-12-31 23:59:59.999999+00"),
            logical("long", "timestamp-nanos", SECONDS * 1_000_000_000 + 1, "text", "2021-03-14T02:30:00.000000001Z"),
            logical(
                    "long",
                    "local-timestamp-millis",
                    SECONDS * 1_000 + 1,
                    "timestamp without time zone",
                    "2021-03-14 02:30:00.001"),
            logical(
                    "long",
                    "local-timestamp-micros",
                    SECONDS * 1_000_000 + 1,
                    "timestamp without time zone",
                    "2021-03-14 02:30:00.000001"),
            logical(
                    "long",
                    "local-timestamp-nanos",
                    SECONDS * 1_000_000_000 + 1,
                    "text",
                    "2021-03-14T02:30:00.000000001"),
            plain("{'type': 'array', 'items': ['null', 'double']}", Arrays.asList(1.5, null), "text", "[1.5,null]"),
            plain(
                    "{'type': 'map', 'values': 'string'}",
                    ImmutableMap.of("q", "\"", "p", ""),
                    "text",
                    "{\"p\":\"\",\"q\":\"\\\"\"}"),
            new Typed(
                    NESTED,
                    type -> new GenericRecordBuilder(type)
                            .set("n", 1)
                            .set("tags", List.of("x"))
                            .build(),
                    "text",
                    "{\"n\":1,\"tags\":[\"x\"]}"),
            plain("['int', 'string']", "five", "text", "\"five\""));

    @TempDir
    Path dir;

    @Test
    void columnsAreAddedRenamedWidenedAndLost() throws SQLException {
        Real.play(
                "evolving",
                "",
                dir,
                (story, rig) -> story.columns("id:int, v, n:int, price:decimal(3,1)")
                        .send("D1{1=(x,5,1.5),2=(u,6,NULL)}<no k>")
                        .columns("id:int, v, n:int, price:decimal(3,1), Added")
                        .send("D2{1=(x,5,1.5,new),2=(u,6)}<no k>")
                        .columns("ID:long, label aka v, n:long, price:decimal(9,3), added")
                        .send("D3{1=(x,5,1.500,new),2=(u,6),5000000000=(w,5000000000,123456.789)}<no k>")
                        .wrote(1)
                        .columns("id:long, label aka v, n:long, added")
                        .send("D4{1=(x,5,new),2=(v,6)}<no k>")
                        .holds("D4", COLUMN_LOST, "price")
                        .approve("D4")
                        .gives(
                                "1: (x,5,1.500,NULL) [D1,D2), (x,5,1.500,new) [D2,D4), (x,5,NULL,new) [D4,∞); 2: (u,6,NULL,NULL) [D1,D4), (v,6,NULL,NULL) [D4,∞); 5000000000: (w,5000000000,123456.789,NULL) [D3,D4)")
                        // Deletes rows that were written under the narrower key.
                        .retract("D2")
                        .retract("D4")
                        .gives(
                                "1: (x,5,1.500,NULL) [D1,D3), (x,5,1.500,new) [D3,∞); 2: (u,6,NULL,NULL) [D1,∞); 5000000000: (w,5000000000,123456.789,NULL) [D3,∞)"));
        assertThat(sqlTypes("evolving_hs"))
                .containsExactlyInAnyOrder(
                        "id bigint",
                        "v text",
                        "n bigint",
                        "price numeric(9,3)",
                        "added text",
                        "begindt date",
                        "enddt date");
    }

    @Test
    void everyAvroTypeArrivesExactlyAndASchemaGuidOpensNothing() throws SQLException {
        Schema schema = new Schema.Parser()
                .parse(IntStream.range(0, TYPES.size())
                        .mapToObj(i -> "{'name': 'c%d', 'type': %s}"
                                .formatted(i, TYPES.get(i).avro()))
                        .collect(joining(
                                ", ",
                                "{'type': 'record', 'name': 'Row', 'fields': [{'name': 'id', 'type': 'string'}, ",
                                "]}"))
                        .replace('\'', '"'));
        Map<String, Object> row = new HashMap<>(Map.of("id", "a"));
        Map<String, String> expected = new HashMap<>(Map.of("id", "a", "begindt", "2021-01-01", "enddt", "2999-12-31"));
        List<String> types = new ArrayList<>(List.of("id text", "begindt date", "enddt date"));
        for (int i = 0; i < TYPES.size(); i++) {
            Typed typed = TYPES.get(i);
            row.put("c" + i, typed.value().apply(schema.getField("c" + i).schema()));
            expected.compute("c" + i, (column, none) -> typed.text());
            types.add("c" + i + " " + typed.sqlType());
        }
        Real.play("typed", "", dir, (story, rig) -> {
            story.send("D1", schema, List.of(row));
            assertThat(rig.warehouse()).singleElement().isEqualTo(expected);

            sendWithGuid(rig, schema, row, "D2");
            row.put("id", "b");
            sendWithGuid(rig, schema, row, "D3");
            story.settle().ledger("D1 loaded, D2 loaded, D3 loaded");
            Map<String, String> second = new HashMap<>(expected);
            second.putAll(Map.of("id", "b", "begindt", "2021-01-03"));
            assertThat(rig.warehouse()).containsExactlyInAnyOrder(expected, second);
        });
        assertThat(sqlTypes("typed_hs")).containsExactlyInAnyOrderElementsOf(types);
    }

    /** A delta of one row, whose value has no prefix. */
    private static void sendWithGuid(RealRig rig, Schema schema, Map<String, Object> row, String date) {
        Run run = new Run(Days.date(date), "");
        int id = rig.register(schema);
        Message message = Message.of(id, schema, row, Message.headers(run));
        UUID guid = guid(id);
        ByteBuffer header = ByteBuffer.allocate(17)
                .put((byte) 1)
                .putLong(guid.getMostSignificantBits())
                .putLong(guid.getLeastSignificantBits());
        byte[] value = Arrays.copyOfRange(message.value(), WireFormat.PREFIX_BYTES, message.value().length);
        rig.send(new ProducerRecord<>(
                "typed.snapshots",
                0,
                null,
                null,
                value,
                message.kafkaHeaders().add("__value_schema_id", header.array())));
        rig.control(new Control.Manifest(run, 1L, null, DELTA));
    }

    private static UUID guid(int schemaId) {
        String registry = TestStack.shared().settings().registry().get(RegistryClient.URL);
        try (InputStream answer =
                URI.create(registry + "/schemas/ids/" + schemaId).toURL().openStream()) {
            return UUID.fromString(
                    new ObjectMapper().readTree(answer).path("guid").asText());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> sqlTypes(String table) throws SQLException {
        return TestService.query(
                "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attnum > 0 AND attrelid = '"
                        + table + "'::regclass");
    }

    private static Typed plain(String avro, Object value, String sqlType, String text) {
        return new Typed(avro, type -> value, sqlType, text);
    }

    private static Typed logical(String base, String name, Object value, String sqlType, String text) {
        return plain("{'type': '%s', 'logicalType': '%s'}".formatted(base, name), value, sqlType, text);
    }

    private static Typed fixed(String members, String hex, String sqlType, String text) {
        return new Typed(
                "{'type': 'fixed', 'size': %d, %s}".formatted(hex.length() / 2, members),
                type -> new GenericData.Fixed(type, HexFormat.of().parseHex(hex)),
                sqlType,
                text);
    }
}
