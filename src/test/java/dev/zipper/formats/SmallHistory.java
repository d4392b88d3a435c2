package dev.zipper.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Table;
import dev.zipper.simulation.Lockstep;
import dev.zipper.simulation.MemoryStore;
import dev.zipper.simulation.Message;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

/** A history of two partitions that, when it is cut off, has every kind of stored record. */
final class SmallHistory {
    /** What replaying all of it gives. */
    static final List<String> CHAIN = List.of(
            "a 1 2016-11-01 2016-11-03",
            "a 2 2016-11-03 2999-12-31",
            "b 1 2016-11-01 2016-11-02",
            "b 1 2016-11-04 2999-12-31",
            "c 1 2016-11-01 2016-11-02",
            "d 1 2016-11-01 2016-11-03",
            "d 2 2016-11-03 2016-11-04",
            "d 3 2016-11-04 2999-12-31",
            "e 1 2016-11-01 2016-11-03",
            "e 2 2016-11-03 2999-12-31",
            "f 1 2016-11-04 2999-12-31",
            "g 1 2016-11-04 2999-12-31",
            "k 1 1990-01-01 2999-12-31");

    private static final Roles ROLES =
            new Roles(List.of("id"), null, List.of(), List.of(), List.of("junk"), null, null, "gone", null);
    private static final Table TABLE = new Table("t", ROLES, ChainShape.defaults("t"), Rules.DEFAULTS);
    private static final Schema SCHEMA = SchemaBuilder.record("Row")
            .fields()
            .requiredString("id")
            .requiredInt("n")
            .requiredBoolean("gone")
            .optionalInt("junk")
            .endRecord();
    private static final int FIRST_YEAR = 1990;
    private static final LocalDate FIRST = LocalDate.of(2016, 11, 1);
    private static final Run HELD = new Run(FIRST.plusDays(3), "held");
    private static final Run IN_FLIGHT = new Run(FIRST.plusDays(3), "in-flight");

    final Lockstep table;

    SmallHistory(SortedMap<String, MemoryStore> stores) {
        table = new Lockstep(TABLE, 2, stores);
    }

    /** Ends with a snapshot held, one half applied, one in flight, a decision queued, and messages unread. */
    void begin() {
        // Each delta adds a point, until the timeline needs a record of its own.
        yearlyDates().forEach(date -> load(new Run(date, ""), SnapshotKind.DELTA, "k=1"));
        load(new Run(FIRST, ""), SnapshotKind.FULL, "k=1 a=1 b=1 c=1 d=1 e=1");
        load(new Run(FIRST.plusDays(1), ""), SnapshotKind.FULL, "k=1 a=1 c=gone d=1 e=1");
        send(HELD, "k=1 a=9");
        table.send(1, List.of(new Message(new byte[] {1}, Message.headers(HELD))));
        table.control(new Control.Manifest(HELD, 3L, null, null));
        table.settle();

        Run halfApplied = new Run(FIRST.plusDays(2), "");
        send(halfApplied, "k=1 a=2 d=2 e=2");
        table.control(new Control.Manifest(halfApplied, 4L, null, null));
        for (List<String> before = table.chain(); table.chain().equals(before); ) {
            assertThat(table.step()).isTrue();
        }
        send(IN_FLIGHT, "k=1 a=2 b=1 f=1 g=1");
        table.control(new Control.Discard(HELD.date(), HELD.name()));
    }

    void finish() {
        table.settle();
        send(IN_FLIGHT, "d=3 e=2");
        table.control(new Control.Manifest(IN_FLIGHT, 7L, null, null));
        table.settle();
    }

    void retractAll() {
        Stream.concat(FIRST.datesUntil(FIRST.plusDays(4)), yearlyDates())
                .forEach(date -> table.control(new Control.Retract(date)));
        table.settle();
    }

    private static Stream<LocalDate> yearlyDates() {
        return Stream.iterate(LocalDate.of(FIRST_YEAR, 1, 1), FIRST::isAfter, date -> date.plusYears(1));
    }

    private void load(Run run, SnapshotKind kind, String rows) {
        table.control(new Control.Manifest(run, send(run, rows), null, kind));
        table.settle();
    }

    /** Sends all to one partition, which forwards those that it does not own. */
    private long send(Run run, String rows) {
        int id = table.surroundings.register(SCHEMA.toString());
        List<Message> messages = Splitter.on(' ').withKeyValueSeparator('=').split(rows).entrySet().stream()
                .map(row -> {
                    boolean gone = row.getValue().equals("gone");
                    Map<String, ?> values = Map.of(
                            "id",
                            row.getKey(),
                            "n",
                            gone ? 0 : Integer.parseInt(row.getValue()),
                            "gone",
                            gone,
                            "junk",
                            7);
                    return Message.of(id, SCHEMA, values, Message.headers(run));
                })
                .toList();
        table.send(0, messages);
        return messages.size();
    }
}
