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

/** A snapshot of thousands of unchanged rows costs what a snapshot of one costs. */
class UnchangedRowsTest {
    private static final Schema SCHEMA = SchemaBuilder.record("Row")
            .fields()
            .requiredLong("id")
            .optionalString("name")
            .requiredInt("stamp")
            .endRecord();
    private static final Schema EVOLVED = SchemaBuilder.record("Row")
            .fields()
            .optionalInt("added")
            .requiredInt("stamp")
            .requiredString("name")
            .requiredLong("id")
            .endRecord();

    private record Cost(long storeAccesses, long producedRecords) {}

    @Test
    void whenADroppedColumnChanges() {
        assertCostsAHandful(roles(List.of(), List.of("stamp")), SCHEMA);
    }

    @Test
    void whenAnIgnoredColumnChanges() {
        assertCostsAHandful(roles(List.of("stamp"), List.of()), SCHEMA);
    }

    @Test
    void whenTheSchemaChanges() {
        assertCostsAHandful(roles(List.of(), List.of("stamp")), EVOLVED);
    }

    private static void assertCostsAHandful(Roles roles, Schema second) {
        Cost cost = costOfSecondDay(roles, second, 5_000);
        assertThat(cost).isEqualTo(costOfSecondDay(roles, second, 1));
        assertThat(cost.storeAccesses()).isLessThan(30);
        assertThat(cost.producedRecords())
                .as("reports of the batch, the count and the application")
                .isEqualTo(3);
    }

    private static Cost costOfSecondDay(Roles roles, Schema second, int rows) {
        Lockstep table =
                new Lockstep(new Table("t", roles, ChainShape.defaults("t"), Rules.DEFAULTS), 1, new TreeMap<>());
        load(table, 1, SCHEMA, rows);
        Cost before = cost(table);
        load(table, 2, second, rows);
        Cost after = cost(table);

        assertThat(table.ledger.values())
                .hasSize(2)
                .allMatch(entry -> entry.state() == SnapshotState.LOADED && entry.rows() == rows);
        return new Cost(
                after.storeAccesses() - before.storeAccesses(), after.producedRecords() - before.producedRecords());
    }

    private static Cost cost(Lockstep table) {
        return new Cost(
                table.store("keys-0").accesses() + table.store("rows-0").accesses(), table.producedByPartitions);
    }

    private static void load(Lockstep table, int day, Schema schema, int rows) {
        Run run = new Run(LocalDate.of(2016, 11, day), "");
        int id = table.surroundings.register(schema.toString());
        table.send(
                0,
                IntStream.range(0, rows)
                        .mapToObj(i -> Message.of(
                                id,
                                schema,
                                Map.of("id", (long) i, "name", "n" + i, "stamp", day),
                                Message.headers(run)))
                        .toList());
        table.control(new Control.Manifest(run, (long) rows, null, null));
        table.settle();
    }

    private static Roles roles(List<String> ignore, List<String> drop) {
        return new Roles(List.of("id"), null, ignore, List.of(), drop, null, null, null, null);
    }
}
