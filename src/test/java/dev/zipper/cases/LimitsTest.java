package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.REJECTS;
import static dev.zipper.protocol.HoldReason.SCHEMA;

import dev.zipper.column.Catalog;
import dev.zipper.row.KeyText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

/** What is at a limit is taken, and what is past it is refused by name. */
class LimitsTest {
    @Test
    void columns() {
        play((story, rig) -> story.columns(columns(Catalog.MAX_COLUMNS - 1))
                .send("D1{a=x}")
                .ledger("D1 loaded")
                .columns(columns(Catalog.MAX_COLUMNS))
                .send("D2{a=x}")
                .holds("D2", SCHEMA, "997", "996"));
    }

    private static String columns(int count) {
        return IntStream.range(0, count).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
    }

    @Test
    void depth() {
        Schema link = SchemaBuilder.record("Link")
                .fields()
                .name("next")
                .type()
                .optional()
                .type("Link")
                .endRecord();
        Schema schema = SchemaBuilder.record("t")
                .fields()
                .requiredString("id")
                .name("v")
                .type(link)
                .noDefault()
                .endRecord();
        play((story, rig) -> story.send("D1", schema, List.of(Map.of("id", "a", "v", nested(link, 64))))
                .ledger("D1 loaded")
                .send("D2", schema, List.of(Map.of("id", "a", "v", nested(link, 65))))
                .holds("D2", REJECTS, "'v'", "64 deep"));
    }

    private static GenericRecord nested(Schema link, int depth) {
        GenericRecord record = new GenericData.Record(link);
        record.put("next", depth == 1 ? null : nested(link, depth - 1));
        return record;
    }

    @Test
    void keyLength() {
        play((story, rig) -> story.send("D1{%s=x}".formatted("a".repeat(KeyText.MAX_BYTES)))
                .ledger("D1 loaded")
                .send("D2{%s=x}".formatted("a".repeat(KeyText.MAX_BYTES + 1)))
                .holds("D2", REJECTS, "2001 bytes", "limit is 2000"));
    }
}
