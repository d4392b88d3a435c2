package dev.zipper.client;

import dev.zipper.bytes.Malformed;
import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.UnusableSchema;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's chain topic from its beginning. Of the records with one key, the last counts. Values are as {@link
 * Fields#value} gives them, in the types that the chain has now.
 */
public final class ChainTopic {
    /** A record's field for each column; -1 where its schema is older than the column. */
    private record Reader(Row view, int[] fields) {}

    private final Settings settings;
    private final String topic;
    private final ChainTable chain;
    private final RegistryClient registry;
    private final Map<SchemaRef, Reader> keyReaders = new HashMap<>();
    private final Map<SchemaRef, Reader> rowReaders = new HashMap<>();

    public ChainTopic(Settings settings, TableSettings table, ChainTable chain) {
        this.settings = settings;
        this.chain = chain;
        topic = table.topics().chain();
        registry = new RegistryClient(settings.registry());
    }

    /** Visits all that is written by now: the values of the primary key, and the row, which is null if it is deleted. */
    public void read(BiConsumer<List<@Nullable Object>, byte @Nullable []> visitor) {
        Tail.Reader reader = records -> records.forEach(
                record -> visitor.accept(values(record.key(), chain.primaryKey(), keyReaders), record.value()));
        try (Cluster cluster = new Cluster(settings);
                Tail tail = Tail.caughtUp(cluster, Map.of(topic, reader))) {
            tail.readWritten();
        }
    }

    /** A value for each column of the chain. */
    public List<@Nullable Object> row(byte[] bytes) {
        return values(bytes, chain.columns(), rowReaders);
    }

    private List<@Nullable Object> values(
            byte @Nullable [] bytes, List<ChainColumn> columns, Map<SchemaRef, Reader> readers) {
        try {
            SchemaRef ref = bytes == null ? null : WireFormat.fromPrefix(bytes, 0, bytes.length);
            if (bytes == null || ref == null) {
                throw new Malformed("it names no schema");
            }
            Reader reader = readers.computeIfAbsent(ref, _ -> reader(ref, columns));
            reader.view().wrap(reader.view().layout(), bytes, WireFormat.PREFIX_BYTES, bytes.length);
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (int field : reader.fields()) {
                values.add(Fields.value(
                        reader.view(), field, columns.get(values.size()).type()));
            }
            return values;
        } catch (Malformed | UnusableSchema e) {
            throw Problem.failed(
                    "A record of %s cannot be read: %s. Only Zipper may write to that topic, and the registry must keep its schemas."
                            .formatted(topic, e.getMessage()));
        }
    }

    private Reader reader(SchemaRef ref, List<ChainColumn> columns) {
        Schema schema = registry.schema(ref);
        List<String> names = schema.getFields().stream().map(Schema.Field::name).toList();
        return new Reader(
                Fields.view(schema),
                columns.stream().map(ChainColumn::name).mapToInt(names::indexOf).toArray());
    }
}
