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
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads a table's chain topic from its beginning. Of the records with one key, the last counts. */
public final class ChainTopic {
    /** Takes records. Their lists hold values as {@link Fields#value} gives them. */
    public interface Visitor {
        /**
         * Takes one.
         *
         * @param key a value for each column of the primary key
         * @param row one for each column of the chain, or null if the version is deleted
         */
        void visit(List<@Nullable Object> key, @Nullable List<@Nullable Object> row);
    }

    /** A record's field for each column; -1 where its schema is older than the column. */
    private record Reader(Row view, int[] fields) {}

    private final String topic;
    private final RegistryClient registry;
    private final List<ChainColumn> columns;
    private final Map<SchemaRef, Reader> readers = new HashMap<>();

    private ChainTopic(String topic, RegistryClient registry, List<ChainColumn> columns) {
        this.topic = topic;
        this.registry = registry;
        this.columns = columns;
    }

    /** Visits all that is committed by now. */
    public static void read(Settings settings, TableSettings table, ChainTable chain, Visitor visitor) {
        String topic = table.topics().chain();
        RegistryClient registry = new RegistryClient(settings.registry());
        ChainTopic keys = new ChainTopic(topic, registry, chain.primaryKey());
        ChainTopic rows = new ChainTopic(topic, registry, chain.columns());
        Tail.Reader reader = records -> records.forEach(record -> visitor.visit(
                keys.values(record.key(), record),
                record.value() == null ? null : rows.values(record.value(), record)));
        try (Cluster cluster = new Cluster(settings)) {
            Tail.caughtUp(cluster, Map.of(topic, reader)).close();
        }
    }

    private List<@Nullable Object> values(byte @Nullable [] bytes, ConsumerRecord<?, ?> record) {
        try {
            SchemaRef ref = bytes == null ? null : WireFormat.fromPrefix(bytes, 0, bytes.length);
            if (bytes == null || ref == null) {
                throw new Malformed("it names no schema");
            }
            Reader reader = readers.computeIfAbsent(ref, this::reader);
            reader.view().wrap(reader.view().layout(), bytes, WireFormat.PREFIX_BYTES, bytes.length);
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (int field : reader.fields()) {
                values.add(Fields.value(reader.view(), field));
            }
            return values;
        } catch (Malformed | UnusableSchema e) {
            throw Problem.failed(
                    "%s, partition %d, offset %d cannot be read: %s. Only Zipper may write to that topic, and the registry must keep its schemas."
                            .formatted(topic, record.partition(), record.offset(), e.getMessage()));
        }
    }

    private Reader reader(SchemaRef ref) {
        Schema schema = registry.schema(ref);
        List<String> names = schema.getFields().stream().map(Schema.Field::name).toList();
        return new Reader(
                Fields.view(schema),
                columns.stream().map(ChainColumn::name).mapToInt(names::indexOf).toArray());
    }
}
