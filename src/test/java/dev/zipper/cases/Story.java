package dev.zipper.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Table;
import dev.zipper.simulation.Rig;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What happens to one table, and what must come of it. Every step but {@link #queue} ends with the rig at rest. */
final class Story {
    private final Rig rig;
    private final Random random;
    private final Upstream upstream;
    private final ChainText chain;
    private String columns = "v";
    private long chainRecordsBefore;

    Story(Table table, Rig rig, long seed) {
        this.rig = rig;
        random = new Random(seed);
        upstream = new Upstream(rig, table.roles().key(), random);
        chain = new ChainText(table);
    }

    /** A table's section of a configuration. Unless the settings say otherwise, its key is {@code id}. */
    static String yaml(String name, int partitions, String settings) {
        return "tables: {%s: {<<: {key: id, partitions: %d}, %s}}".formatted(name, partitions, settings);
    }

    static TableSettings table(String name, int partitions, String settings) {
        return SettingsFile.parse(yaml(name, partitions, settings), Path.of("."))
                .table(name);
    }

    Rig rig() {
        return rig;
    }

    int partitionOf(String key) {
        return upstream.partitionOf(key);
    }

    /** The {@link Declared} columns of the snapshots from now on; at first there is {@code v} alone. */
    Story columns(String declared) {
        columns = declared;
        return this;
    }

    /** Sends the snapshots of a script to the running service, which is sometimes left to finish one before the next. */
    Story send(String script) {
        begin();
        for (Sending snapshot : prepare(script)) {
            upstream.send(snapshot);
            if (random.nextBoolean()) {
                rig.settle();
            }
        }
        return settle();
    }

    /** Sends a full snapshot that no script can say. */
    Story send(String date, Schema schema, List<? extends Map<String, ?>> rows) {
        begin();
        schema.getFields().forEach(field -> chain.expect(Declared.parse(field.name())));
        upstream.send(Days.date(date), schema, rows);
        return settle();
    }

    /** Puts snapshots on the topics, and does not start the service. */
    Story queue(String script) {
        prepare(script).forEach(upstream::send);
        return this;
    }

    private List<Sending> prepare(String script) {
        List<Declared> declared =
                Sending.ITEMS.splitToStream(columns).map(Declared::parse).toList();
        upstream.declare(declared);
        declared.forEach(chain::expect);
        return Sending.parse(script);
    }

    private void begin() {
        rig.settle();
        chainRecordsBefore = rig.chainRecords();
    }

    Story settle() {
        rig.settle();
        return this;
    }

    Story decide(Control decision) {
        begin();
        rig.control(decision);
        return settle();
    }

    Story approve(String date) {
        return approve(date, null);
    }

    Story approve(String date, @Nullable SnapshotKind kind) {
        return decide(new Control.Approve(Days.date(date), null, null, kind));
    }

    Story discard(String date) {
        return decide(new Control.Discard(Days.date(date), null));
    }

    Story retract(String date) {
        return decide(new Control.Retract(Days.date(date)));
    }

    Story reset() {
        return decide(new Control.Reset(rig.snapshotEnds()));
    }

    /** The warehouse holds this {@link ChainText}, and nothing is held or under way. */
    Story gives(String expected) {
        assertThat(rig.ledger()).filteredOn(entry -> entry.state().open()).isEmpty();
        return shows(expected);
    }

    /** The warehouse holds this {@link ChainText}. */
    Story shows(String expected) {
        assertThat(chain.of(rig.warehouse()))
                .as("The chain, after %s", rig.ledger())
                .isEqualTo(expected);
        return this;
    }

    /** The last step wrote so many records to the chain topic. */
    Story wrote(long records) {
        assertThat(rig.chainRecords() - chainRecordsBefore).as("chain records").isEqualTo(records);
        return this;
    }

    /** The date's latest snapshot is held for this reason, with a detail that says these things. */
    Story holds(String date, HoldReason reason, String... said) {
        LedgerEntry entry = entry(date);
        assertThat(entry.state()).as("%s", entry).isEqualTo(SnapshotState.HELD);
        assertThat(entry.reason()).as("%s", entry).isEqualTo(reason);
        List.of(said).forEach(text -> assertThat(entry.detail()).contains(text));
        return this;
    }

    /** The ledger has these snapshots: {@code D1 loaded, D2 held short}. */
    Story ledger(String expected) {
        assertThat(rig.ledger().stream()
                        .map(entry ->
                                Days.name(entry.date()) + " " + entry.state().spelling()
                                        + (entry.reason() == null
                                                ? ""
                                                : " " + entry.reason().spelling())))
                .as("%s", rig.ledger())
                .containsExactlyInAnyOrderElementsOf(Sending.ITEMS.split(expected));
        return this;
    }

    /** The date's snapshot with the latest manifest. */
    LedgerEntry entry(String date) {
        return rig.ledger().stream()
                .filter(entry -> entry.date().equals(Days.date(date)))
                .max(Comparator.comparing(LedgerEntry::manifestOffset, Comparator.nullsFirst(Long::compare))
                        .thenComparingLong(LedgerEntry::id))
                .orElseThrow();
    }
}
