package dev.zipper.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Table;
import dev.zipper.simulation.Lockstep;
import dev.zipper.simulation.Message;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;

class RunsInFlightTest {
    @Test
    void aRunPastTheLimitIsRejectedAndThoseBeforeItGoOn() {
        Lockstep table = new Lockstep(
                new Table("t", Roles.keyedBy(List.of("id")), ChainShape.defaults("t"), Rules.DEFAULTS),
                1,
                new TreeMap<>());
        Schema schema = SchemaBuilder.record("Row").fields().requiredLong("id").endRecord();
        int id = table.surroundings.register(schema.toString());
        List<Run> runs = IntStream.rangeClosed(0, OpenRuns.MAX_RUNS)
                .mapToObj(run -> new Run(LocalDate.of(2016, 11, 1), "try-" + run))
                .toList();

        table.send(
                0,
                runs.stream()
                        .map(run -> Message.of(id, schema, Map.of("id", 1L), Message.headers(run)))
                        .toList());
        table.control(new Control.Manifest(runs.getFirst(), 1L, null, null));
        table.settle();

        assertThat(table.ledger.values())
                .hasSize(OpenRuns.MAX_RUNS)
                .filteredOn(entry -> entry.state() == SnapshotState.LOADED)
                .hasSize(1);
        assertThat(table.rejectsByOffset.values()).singleElement().asString().contains("10000 snapshots are in flight");
    }
}
