package dev.zipper.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Table;
import dev.zipper.row.ChainEncoder;
import dev.zipper.row.KeyText;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is computed from a row and then stored. A change in any of it would make known keys look new. */
class RowHashesTest {
    private static final HexFormat HEX = HexFormat.of();

    /** A type, and a value of it as Avro bytes. */
    private static final List<Map.Entry<String, String>> VALUES = List.of(
            Map.entry("'string'", "0ce5bca07c5c41"),
            Map.entry("['null','string']", "020241"),
            Map.entry("['int','null']", "0053"),
            Map.entry("'long'", "ffffffffffffffffff01"),
            Map.entry("'boolean'", "01"),
            Map.entry("'float'", "0000c03f"),
            Map.entry("'double'", "0000000000000080"),
            Map.entry("'bytes'", "0400ff"),
            Map.entry("{'type':'fixed','name':'F','size':2}", "00ff"),
            Map.entry("{'type':'enum','name':'E','symbols':['X','Y']}", "02"),
            Map.entry("{'type':'bytes','logicalType':'decimal','precision':9,'scale':3}", "0405dc"),
            Map.entry("{'type':'bytes','logicalType':'big-decimal'}", "080405dc06"),
            Map.entry("{'type':'fixed','name':'U','size':16,'logicalType':'uuid'}", "00112233445566778899aabbccddeeff"),
            Map.entry("{'type':'fixed','name':'D','size':12,'logicalType':'duration'}", "0100000002000000dc050000"),
            Map.entry("{'type':'int','logicalType':'date'}", "cc8b02"),
            Map.entry("{'type':'int','logicalType':'time-millis'}", "c0a907"),
            Map.entry("{'type':'long','logicalType':'time-micros'}", "c0a907"),
            Map.entry("{'type':'long','logicalType':'timestamp-millis'}", "c0a907"),
            Map.entry("{'type':'long','logicalType':'timestamp-nanos'}", "c0a907"),
            Map.entry("{'type':'long','logicalType':'local-timestamp-micros'}", "c0a907"));

    /** The key is {@code k}, and the other columns have each of the other roles. */
    private static String schema(String keyType) {
        return """
            {'type':'record','name':'Row','fields':[{'name':'k','type':%s},{'name':'Tracked','aliases':['was'],'type':'int'},
            {'name':'dropped','type':'int'},{'name':'ignored','type':'int'},{'name':'ordered','type':'int'},
            {'name':'gone','type':'boolean'},{'name':'overwritten','type':{'type':'array','items':'int'}}]}""".formatted(keyType);
    }

    private static final String OTHER_COLUMNS = "0204060800020a00";

    @Test
    void keysFingerprintsAndSignaturesStayWhatTheyWere() {
        Golden.of(
                        "rows.txt",
                        () -> Stream.concat(
                                        VALUES.stream().map(value -> describe(value, List.of("k"))),
                                        Stream.of(describe(VALUES.getFirst(), List.of("tracked", "k"))))
                                .toList())
                .assertUnchanged();
    }

    private static String describe(Map.Entry<String, String> value, List<String> key) {
        Roles roles = new Roles(
                key,
                null,
                List.of("ignored"),
                List.of("overwritten"),
                List.of("dropped", "ordered"),
                null,
                null,
                "gone",
                "ordered");
        Layout layout = Layout.parse(schema(value.getKey()).replace('\'', '"'), roles);
        byte[] bytes = HEX.parseHex(value.getValue() + OTHER_COLUMNS);
        Row row = new Row(layout, bytes, 0, bytes.length);
        ChainShape shape = new ChainShape(
                "t", "begindt", "enddt", LocalDate.of(2999, 12, 31), false, "current", "version", Database.POSTGRESQL);
        ChainEncoder chain =
                new ChainEncoder(new Catalog(layout.columns()), new Table("t", roles, shape, Rules.DEFAULTS), 1, 2);
        return "%s key=%s partition=%d/1000 hash=%s fingerprint=%s signature=%016x id=%016x stored-id=%016x chain=%s:%s"
                .formatted(
                        value.getKey(),
                        row.key(),
                        KeyText.partition(row.key().getBytes(UTF_8), 1000),
                        hex(row.keyHash(new ByteWriter())),
                        hex(row.fingerprint(new ByteWriter())),
                        layout.signature(),
                        layout.id(),
                        layout.stored().id(),
                        HEX.formatHex(chain.key(row, 17_106)),
                        HEX.formatHex(chain.value(row, row, 17_106, null)));
    }

    private static String hex(HashValue128 hash) {
        return "%016x%016x".formatted(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }
}
