package dev.zipper.simulation;

import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Summary;
import dev.zipper.registry.SchemaRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A table's topics and the registry. */
final class SimulatedTopics {
    /** A chain record. */
    record Chained(byte[] key, byte @Nullable [] value) {}

    final List<SimulatedLog<Message>> snapshots = new ArrayList<>();
    final List<SimulatedLog<byte[]>> inbox = new ArrayList<>();
    final List<SimulatedLog<Chained>> chain = new ArrayList<>();
    final SimulatedLog<byte[]> control = new SimulatedLog<>();
    final SimulatedLog<byte[]> reports = new SimulatedLog<>();

    /** Entries, and the ids of those that are erased. */
    final SimulatedLog<Object> ledger = new SimulatedLog<>();

    final SimulatedLog<Summary> summary = new SimulatedLog<>();
    final SimulatedLog<String> rejects = new SimulatedLog<>();

    private final List<Schema> schemas = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();

    SimulatedTopics(int partitions) {
        for (int i = 0; i < partitions; i++) {
            snapshots.add(new SimulatedLog<>());
            inbox.add(new SimulatedLog<>());
            chain.add(new SimulatedLog<>());
        }
    }

    int register(Schema schema) {
        return ids.computeIfAbsent(schema.toString(), text -> {
            schemas.add(schema);
            return schemas.size();
        });
    }

    Schema schema(SchemaRef ref) {
        if (ref instanceof SchemaRef.Id id && id.id() >= 1 && id.id() <= schemas.size()) {
            return schemas.get(id.id() - 1);
        }
        throw new Malformed("the registry has no " + ref);
    }
}
