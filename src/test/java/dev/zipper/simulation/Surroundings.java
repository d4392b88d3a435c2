package dev.zipper.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.zipper.column.ChainTable;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.protocol.Table;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.SchemaText;
import dev.zipper.registry.UnusableSchema;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.ChainSchemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;

/** The registry and the errands, for a processor that is never behind its input. */
public record Surroundings(Table table, MemoryStore registry) {
    /** Like a registry that takes more than Java's Avro does, it does not look at the text. */
    public int register(String schema) {
        byte[] text = schema.getBytes(UTF_8);
        int id = 1;
        while (registry.get(Ints.toByteArray(id)) != null && !Arrays.equals(registry.get(Ints.toByteArray(id)), text)) {
            id++;
        }
        registry.put(Ints.toByteArray(id), text);
        return id;
    }

    public Schema schema(SchemaRef ref) {
        byte[] text = ref instanceof SchemaRef.Id id ? registry.get(Ints.toByteArray(id.id())) : null;
        if (text == null) {
            throw new UnusableSchema("the registry has no " + ref);
        }
        return SchemaText.parse(new String(text, UTF_8), ref.toString());
    }

    public Report answer(Errand errand, long controlEnd) {
        if (errand instanceof Errand.Barrier barrier) {
            return new Report.Reached(barrier.round(), controlEnd, controlEnd, Map.of());
        }
        if (errand instanceof Errand.Prepare prepare) {
            ChainTable chain = prepare.catalog().chain(table.roles(), table.shape());
            SchemaIds ids = new SchemaIds(
                    register(ChainSchemas.key(chain).toString()),
                    register(ChainSchemas.value(chain).toString()));
            return new Report.Prepared(prepare, ids, null);
        }
        return errand instanceof Errand.Load load
                ? new Report.Loaded(load.change())
                : new Report.Cleared(((Errand.Clear) errand).epoch());
    }

    /** A chain record's values, as Avro's own reader gives them, with spaces between. */
    public String show(byte[] framed) {
        Schema schema = schema(WireFormat.fromPrefix(framed, 0, framed.length));
        byte[] avro = Arrays.copyOfRange(framed, WireFormat.PREFIX_BYTES, framed.length);
        try {
            GenericRecord record = new GenericDatumReader<GenericRecord>(schema, schema, Message.LOGICAL_TYPES)
                    .read(null, DecoderFactory.get().binaryDecoder(avro, null));
            return schema.getFields().stream()
                    .map(field -> String.valueOf(record.get(field.pos())))
                    .collect(joining(" "));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
