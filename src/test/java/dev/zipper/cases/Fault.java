package dev.zipper.cases;

import static dev.zipper.protocol.HoldReason.CONFLICT;
import static dev.zipper.protocol.HoldReason.MASS_DELETE;
import static dev.zipper.protocol.HoldReason.REJECTS;
import static dev.zipper.protocol.HoldReason.SCHEMA;
import static dev.zipper.protocol.HoldReason.SHORT;
import static dev.zipper.protocol.HoldReason.SURPLUS;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;

/** An input on which other tools are reported to go wrong, with its right result. */
record Fault(String name, String settings, Consumer<Story> story) {
    static final List<Fault> ALL = List.of(
            of(
                    "a key comes back after a gap",
                    story -> story.send("D1{a=x} D2{no a}")
                            .send("D3{no a}")
                            .wrote(0)
                            .send("D4{a=x}")
                            .gives("a: x [D1,D2), x [D4,∞)")),
            of("a value comes back", "D1{a=x} D2{a=y} D3{a=x}", "a: x [D1,D2), y [D2,D3), x [D3,∞)"),
            new Fault("a key alone in its partition leaves", "partitions: 3", story -> {
                assertThat(story.partitionOf("a")).isNotEqualTo(story.partitionOf(Sending.UNCHANGED_KEY));
                story.send("D1{a=x}<by key> D2{no a}<by key>").gives("a: x [D1,D2)");
            }),
            of(
                    "a value changes from and to NULL",
                    "D1{a=NULL} D2{a=x} D3{a=NULL} D4{a=NULL}",
                    "a: NULL [D1,D2), x [D2,D3), NULL [D3,∞)"),
            of(
                    "a closed row keeps its NULL",
                    story -> story.columns("v:int, w")
                            .send("D1{a=(1,NULL)} D2{a=(2,z)}")
                            .gives("a: (1,NULL) [D1,D2), (2,z) [D2,∞)")),
            new Fault(
                    "two keys read alike when joined",
                    "key: [one, two]",
                    story -> story.send("D1{(p,qr)=x,(pq,r)=x} D2{(p,qr)=x,(pq,r)=y}")
                            .gives("(p,qr): x [D1,∞); (pq,r): x [D1,D2), y [D2,∞)")),
            new Fault(
                    "a key part is NULL",
                    "key: [one, two]",
                    story -> story.send("D1{(p,q)=x,(p,NULL)=x}")
                            .holds("D1", REJECTS, "two", "NULL")
                            .shows("")),
            of(
                    "a key has two rows",
                    story -> story.send("D1{a=x} D2{a=y,a=z}")
                            .holds("D2", CONFLICT, "'a'")
                            .shows("a: x [D1,∞)")),
            of("a date is sent twice", "D1{a=x} D2{a=y} D2{a=y}", "a: x [D1,D2), y [D2,∞)"),
            of(
                    "a date is sent twice without runs",
                    "D1{a=x}<no run> D2{a=y}<no run> D2{a=y}<no run>",
                    "a: x [D1,D2), y [D2,∞)"),
            of(
                    "a snapshot is empty",
                    story -> story.send("D1{a=x} D2{} D3{a=x}")
                            .holds("D2", MASS_DELETE)
                            .shows("a: x [D1,∞)")
                            .approve("D2")
                            .gives("a: x [D1,D2), x [D3,∞)")),
            of(
                    "an empty snapshot comes first",
                    story -> story.send("D2{} D1{a=x}")
                            .ledger("D1 loaded, D2 held mass-delete")
                            .shows("a: x [D1,∞)")),
            of(
                    "a late date shows that the next was cut off",
                    story -> story.send("D2{1..10=x}<no k> D1{1..1000=x}<no k>")
                            .ledger("D1 held mass-delete, D2 loaded")
                            .holds("D1", MASS_DELETE, "2021-01-02", "990")),
            of(
                    "a row is lost on the way",
                    story -> story.send("D1{a=x,b=u} D2{a=x}<rows 3>")
                            .holds("D2", SHORT)
                            .approve("D2", DELTA)
                            .gives("a: x [D1,∞); b: u [D1,∞)")),
            of(
                    "a replacement is cut off",
                    story -> story.send("D1{1..1000=x}<no k>")
                            .send("D1{1..10=x}<no k>")
                            .ledger("D1 loaded, D1 held mass-delete")
                            .wrote(0)),
            of("a date comes before the first", "D3{a=y} D1{a=x}", "a: x [D1,D3), y [D3,∞)"),
            of(
                    "a late date splits versions",
                    "D1{a=x,b=u} D3{a=x,b=u} D2{a=y}",
                    "a: x [D1,D2), y [D2,D3), x [D3,∞); b: u [D1,D2), u [D3,∞)"),
            of(
                    "a correction joins versions",
                    story -> story.send("D1{a=x} D2{a=bad} D3{a=x}")
                            .gives("a: x [D1,D2), bad [D2,D3), x [D3,∞)")
                            .send("D2{a=x}")
                            .gives("a: x [D1,∞)")),
            of("a correction lacks a key", "D1{a=x} D2{a=y,b=u} D2{a=z}", "a: x [D1,D2), z [D2,∞)"),
            of(
                    "the last date is retracted",
                    story -> story.send("D1{a=x} D2{a=y} D3{a=z,b=u}")
                            .retract("D3")
                            .gives("a: x [D1,D2), y [D2,∞)")),
            of(
                    "a delta lies between full snapshots",
                    "D1{a=x,b=y} ΔD2{a=z} D3{a=z}",
                    "a: x [D1,D2), z [D2,∞); b: y [D1,D3)"),
            of(
                    "a late delta comes before one that changed nothing",
                    "D1{a=x} ΔD3{a=x} ΔD2{a=y}",
                    "a: x [D1,D2), y [D2,D3), x [D3,∞)"),
            of(
                    "a date has two deltas",
                    "D1{a=x,b=u} ΔD2{a=y} ΔD2{b=v}",
                    "a: x [D1,D2), y [D2,∞); b: u [D1,D2), v [D2,∞)"),
            of(
                    "a delta is laid over a full snapshot",
                    "D1{a=x,b=u} D2{a=y} ΔD2{c=w}",
                    "a: x [D1,D2), y [D2,∞); b: u [D1,D2); c: w [D2,∞)"),
            of("a late date shows that a key left earlier", "D1{a=x} D3{no a} D2{no a}", "a: x [D1,D2)"),
            new Fault(
                    "a deletion comes before its row",
                    "missing: keep, deleted-column: gone",
                    story -> story.columns("v, -gone")
                            .send("D3{a deleted} ΔD1{a=x}")
                            .gives("a: x [D1,D3)")),
            of(
                    "a crashed try mixes with its retry",
                    story -> story.send("D2{a=x,b=x}<no run, no manifest> D2{a=x,c=x}<no run>")
                            .holds("D2", SURPLUS)
                            .shows("")),
            of(
                    "four dates are on the topic before the service starts",
                    story -> story.queue("D1{a=x,b=u} D2{a=y} D3{a=y,b=u,c=w} D4{a=x,b=v}")
                            .settle()
                            .gives(
                                    "a: x [D1,D2), y [D2,D4), x [D4,∞); b: u [D1,D2), u [D3,D4), v [D4,∞); c: w [D3,D4)")),
            of(
                    "a column is added",
                    story -> story.send("D1{a=x,b=u}")
                            .columns("v, w:int")
                            .send("D2{a=(x,7),b=(u,NULL)}")
                            .gives("a: (x,NULL) [D1,D2), (x,7) [D2,∞); b: (u,NULL) [D1,∞)")),
            of(
                    "a type widens, and then changes",
                    story -> story.columns("amount:int")
                            .send("D1{a=5}")
                            .columns("amount:long")
                            .send("D2{a=5}")
                            .gives("a: 5 [D1,∞)")
                            .columns("amount")
                            .send("D3{a=five}")
                            .holds("D3", SCHEMA, "'amount'")
                            .shows("a: 5 [D1,∞)")),
            new Fault(
                    "a tracked column is misspelt",
                    "track: [prcie]",
                    story -> story.columns("price")
                            .send("D1{a=x}")
                            .holds("D1", SCHEMA, "'prcie'", "Did you mean 'price'?")
                            .shows("")),
            new Fault(
                    "an overwritten column changes",
                    "overwrite: [note]",
                    story -> story.columns("v, note")
                            .send("D1{a=(x,n1)} D2{a=(y,n1)} D3{a=(y,n2)}")
                            .gives("a: (x,n1) [D1,D2), (y,n2) [D2,∞)")),
            new Fault(
                    "an ignored column changes in a backlog",
                    "ignore: [n]",
                    story -> story.columns("v, n:int")
                            .queue("D1{a=(x,1)} D2{a=(y,2)} D3{a=(x,3)}")
                            .settle()
                            .gives("a: (x,1) [D1,D2), (y,2) [D2,D3), (x,3) [D3,∞)")),
            new Fault(
                    "intervals are closed",
                    "interval: closed",
                    story -> story.send("D1{a=x} D3{a=y}").gives("a: x [D1,D2], y [D3,∞)")));

    private static Fault of(String name, Consumer<Story> story) {
        return new Fault(name, "", story);
    }

    private static Fault of(String name, String script, String chain) {
        return of(name, story -> story.send(script).gives(chain));
    }

    @Override
    public String toString() {
        return name;
    }
}
