package dev.zipper.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class ChainSchemasTest {
    private static final ChainColumn BEGIN = new ChainColumn("begindt", ColumnType.of(Kind.DATE), true, false);

    @Test
    void theValueKeepsSpellingAndOrderAndLeavesOutUntypedColumns() {
        ChainTable table = table(
                Kind.INT,
                new ChainColumn("later", ColumnType.of(Kind.NULL), false, true),
                new ChainColumn("seen", new ColumnType(Kind.TIMESTAMP, 6, 0), false, true));

        assertThat(ChainSchemas.value(table)).isEqualTo(new Schema.Parser().parse("""
                {"type": "record", "name": "dev.zipper.chain.Version", "fields": [
                  {"name": "账户ID", "type": {"type": "long", "connect.parameters": {"__debezium.source.column.name": "账户id"}}},
                  {"name": "seen", "default": null, "type": ["null",
                    {"type": "long", "logicalType": "timestamp-micros", "connect.name": "io.debezium.time.MicroTimestamp"}]},
                  {"name": "begindt", "type": {"type": "int", "logicalType": "date"}}]}
                """));
    }

    @Test
    void theKeyStaysTheSameWhenAKeyColumnWidens() {
        Schema key = ChainSchemas.key(table(Kind.INT));

        assertThat(key.getFields()).extracting(Schema.Field::name).containsExactly("账户ID", "begindt");
        assertThat(key.toString()).isEqualTo(ChainSchemas.key(table(Kind.LONG)).toString());
    }

    private static ChainTable table(Kind keyKind, ChainColumn... others) {
        ChainColumn key = new ChainColumn("账户ID", ColumnType.of(keyKind), true, false);
        List<ChainColumn> columns = new ArrayList<>(List.of(key));
        columns.addAll(List.of(others));
        columns.add(BEGIN);
        return new ChainTable(ChainShape.defaults("t"), columns, List.of(key, BEGIN));
    }
}
