package dev.zipper.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import dev.zipper.registry.WireFormat;
import dev.zipper.simulation.Message;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTopologyTest {
    private static final Schema SCHEMA = SchemaBuilder.record("Row")
            .fields()
            .optionalString("id")
            .requiredString("name")
            .requiredString("gone")
            .endRecord();
    private static final String FIRST = "2016-11-01";
    private static final String SECOND = "2016-11-02";
    private static final String THIRD = "2016-11-03";

    private DrivenTable table;
    private int schemaId;

    @BeforeEach
    void start(@TempDir Path stateDir) {
        Roles roles = new Roles(List.of("id"), null, List.of(), List.of(), List.of(), null, null, "gone", null);
        table = new DrivenTable(new Table("t", roles, ChainShape.defaults("t"), Rules.DEFAULTS), stateDir);
        schemaId = table.surroundings.register(SCHEMA.toString());
    }

    @AfterEach
    void stop() {
        table.close();
    }

    @Test
    void versionsOpenAndCloseOnAChangeAnAbsenceAndADeletion() {
        load(FIRST, row("a", "x", "no"), row("b", "u", "no"), row("c", "w", "no"));
        assertThat(table.chain())
                .containsExactly("a x 2016-11-01 2999-12-31", "b u 2016-11-01 2999-12-31", "c w 2016-11-01 2999-12-31");

        load(SECOND, row("a", "y", "no"), row("b", "u", "no"), row("c", "w", "no"));
        assertThat(table.chain()).containsExactly("a x 2016-11-01 2016-11-02", "a y 2016-11-02 2999-12-31");

        load(THIRD, row("a", "y", "no"), row("c", "w", "yes"));
        assertThat(table.chain()).containsExactly("b u 2016-11-01 2016-11-03", "c w 2016-11-01 2016-11-03");
        assertThat(table.ledger()).hasSize(3).extracting(LedgerEntry::state).containsOnly(SnapshotState.LOADED);

        table.control("{\"action\": \"retract\", \"date\": \"2016-11-02\"}", Map.of());
        assertThat(table.chain())
                .containsExactly("delete a 2016-11-02", "a x 2016-11-01 2016-11-03", "a y 2016-11-03 2999-12-31");
    }

    @Test
    void outputInheritsNoHeaderOfTheInput() {
        byte[] framed = row("a", "x", "no");
        Map<String, String> headers = Map.of(
                Run.DATE_HEADER,
                FIRST,
                WireFormat.VALUE_HEADER,
                new String(WireFormat.prefix(schemaId), UTF_8),
                "trace",
                "7");
        table.send(null, new Message(Arrays.copyOfRange(framed, WireFormat.PREFIX_BYTES, framed.length), headers));
        table.control(manifest(FIRST, 1), headers);

        Topics topics = table.topics;
        for (String topic : List.of(topics.chain(), topics.ledger(), topics.inbox(), topics.reports())) {
            assertThat(table.read(topic))
                    .as(topic)
                    .isNotEmpty()
                    .allSatisfy(record -> assertThat(record.headers()).isEmpty());
        }
    }

    @Test
    void badRowsAreSetAsideUnchangedWhileTheTableGoesOn() {
        byte[] good = row("a", "x", "no");
        byte[] body = Arrays.copyOfRange(good, WireFormat.PREFIX_BYTES, good.length);
        Map<String, Message> byReason = new LinkedHashMap<>();
        byReason.put("not in Confluent's wire format", dated("{\"id\": \"a\"}".getBytes(UTF_8), FIRST));
        byReason.put("the registry has no schema id 99", dated(Bytes.concat(WireFormat.prefix(99), body), FIRST));
        byReason.put("is not valid Avro", dated(under("{\"type\": \"recrod\"}", body), FIRST));
        byReason.put("its schema must be a record, and is string", dated(under("\"string\"", body), FIRST));
        byReason.put("in column 'gone', the bytes end too early", dated(Arrays.copyOf(good, good.length - 1), FIRST));
        byReason.put("1 bytes follow the last column", dated(Arrays.copyOf(good, good.length + 1), FIRST));
        byReason.put("its key column 'id' is NULL", dated(row(null, "x", "no"), FIRST));
        byReason.put("in column 'name', text holds a NUL", dated(row("a", "x\0", "no"), FIRST));
        byReason.put("the deleted flag is none of", dated(row("a", "x", "perhaps"), FIRST));
        byReason.put(
                "the limit is " + Topics.MAX_ROW_BYTES, dated(row("a", "x".repeat(Topics.MAX_ROW_BYTES), "no"), FIRST));
        byReason.put("must be a date such as 2016-11-02, and is '2016-02-30'", dated(good, "2016-02-30"));
        byReason.put("it has no date", new Message(good, Map.of()));
        byReason.put(
                "at most 200 characters",
                new Message(good, Map.of(Run.DATE_HEADER, FIRST, Run.NAME_HEADER, "r".repeat(201))));

        byte[] key = "any key".getBytes(UTF_8);
        int offset = 0;
        for (Map.Entry<String, Message> bad : byReason.entrySet()) {
            table.send(key, bad.getValue());
            TestRecord<byte[], byte[]> reject = onlyReject(
                    bad.getKey(),
                    table.topics.snapshots(),
                    offset++,
                    bad.getValue().headers());
            assertThat(reject.key()).isEqualTo(key);
            assertThat(reject.value()).isEqualTo(bad.getValue().value());
        }
        table.control("{\"date\": \"2016-11-01\"}", Map.of());
        load(SECOND, good);

        assertThat(table.ledger()).extracting(LedgerEntry::reason).first().isEqualTo(HoldReason.REJECTS);
        assertThat(table.chain()).containsExactly("a x 2016-11-02 2999-12-31");
    }

    @Test
    void badControlMessagesAreSetAsideUnchangedWhileTheTableGoesOn() {
        Map<String, String> byReason = new LinkedHashMap<>();
        byReason.put("Expected one JSON object", "date=2016-11-01");
        byReason.put("no repeated member", "{\"date\": \"2016-11-01\", \"rows\": 1, \"rows\": 2}");
        byReason.put("found 'rowz'. Did you mean 'rows'?", "{\"date\": \"2016-11-01\", \"rowz\": 1}");
        byReason.put("Expected 'date' to be a date", "{\"date\": \"11/01/2016\"}");
        byReason.put("Expected 'rows' to be a whole number", "{\"date\": \"2016-11-01\", \"rows\": -1}");
        byReason.put("may have 65536 bytes, and this has 65537", padded(manifest(FIRST, 1), ControlJson.MAX_BYTES + 1));

        table.send(null, dated(row("a", "x", "no"), FIRST));
        int offset = 0;
        for (Map.Entry<String, String> bad : byReason.entrySet()) {
            table.control(bad.getValue(), Map.of());
            assertThat(onlyReject(bad.getKey(), table.topics.control(), offset++, Map.of())
                            .value())
                    .asString(UTF_8)
                    .isEqualTo(bad.getValue());
        }
        assertThat(table.chain()).isEmpty();

        table.control(padded(manifest(FIRST, 1), ControlJson.MAX_BYTES), Map.of());
        assertThat(table.chain()).containsExactly("a x 2016-11-01 2999-12-31");
    }

    private TestRecord<byte[], byte[]> onlyReject(
            String reason, String topic, int offset, Map<String, String> ownHeaders) {
        List<TestRecord<byte[], byte[]>> rejects = table.read(table.topics.rejects());
        assertThat(rejects).as(reason).hasSize(1);
        Map<String, String> headers = new HashMap<>();
        rejects.getFirst().headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        assertThat(headers.remove("zipper.reason")).contains(reason);

        Map<String, String> expected = new HashMap<>(ownHeaders);
        expected.putAll(
                Map.of("zipper.topic", topic, "zipper.partition", "0", "zipper.offset", Integer.toString(offset)));
        assertThat(headers).isEqualTo(expected);
        return rejects.getFirst();
    }

    private void load(String date, byte[]... rows) {
        Arrays.stream(rows).forEach(row -> table.send(null, dated(row, date)));
        table.control(manifest(date, rows.length), Map.of());
    }

    private byte[] row(String id, String name, String gone) {
        Map<String, String> row = new HashMap<>(Map.of("name", name, "gone", gone));
        row.put("id", id);
        return Message.of(schemaId, SCHEMA, row, Map.of()).value();
    }

    private byte[] under(String schema, byte[] body) {
        return Bytes.concat(WireFormat.prefix(table.surroundings.register(schema)), body);
    }

    private static Message dated(byte[] value, String date) {
        return new Message(value, Map.of(Run.DATE_HEADER, date));
    }

    private static String manifest(String date, int rows) {
        return "{\"date\": \"%s\", \"rows\": %d}".formatted(date, rows);
    }

    private static String padded(String text, int length) {
        return text + " ".repeat(length - text.length());
    }
}
