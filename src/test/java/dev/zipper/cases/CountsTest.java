package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.SHORT;
import static dev.zipper.protocol.HoldReason.SURPLUS;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static dev.zipper.protocol.SnapshotKind.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.LedgerEntry;
import dev.zipper.simulation.SimulatedRig;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A manifest's figures, and the holds {@code short} and {@code surplus}. */
class CountsTest {
    @Test
    void aShortSnapshotSaysWhatIsMissingAndWhatToDo() {
        play(story -> {
            story.send("D1{a=x,b=u,c=w} D2{a=y}<run try-2, rows 5>")
                    .holds(
                            "D2",
                            SHORT,
                            "says 5 rows",
                            "2 came",
                            "open 1 version and close 3",
                            "zipper approve t --date 2021-01-02 --run try-2 --delta",
                            "--full",
                            "zipper discard t --date 2021-01-02 --run try-2")
                    .shows("a: x [D1,∞); b: u [D1,∞); c: w [D1,∞)");
            assertThat(story.entry("D2"))
                    .extracting(LedgerEntry::rows, LedgerEntry::opened, LedgerEntry::closed)
                    .containsExactly(2L, 1L, 3L);
        });
    }

    @Test
    void aShortSnapshotGoesOnByItselfWhenTheRestArrive() {
        play(story -> story.send("D1{a=x}<run r, rows 4>")
                .holds("D1", SHORT)
                .send("D1{a=x,b=u}<run r, no manifest>")
                .holds("D1", SHORT)
                .shows("")
                .send("D1{c=w}<run r, no k, no manifest>")
                .gives("a: x [D1,∞); b: u [D1,∞); c: w [D1,∞)"));
    }

    @Test
    void aShortSnapshotApprovedAsFullClosesTheMissingKeys() {
        play(story -> story.send("D1{a=x,b=u} D2{a=y}<rows 3>")
                .approve("D2", FULL)
                .gives("a: x [D1,D2), y [D2,∞); b: u [D1,D2)"));
    }

    @Test
    void approvingAShortSnapshotMustSayWhatBecomesOfMissingKeys() {
        play((story, rig) -> {
            story.send("D1{a=x,b=u} D2{a=y}<rows 3>")
                    .approve("D2")
                    .holds("D2", SHORT)
                    .wrote(0);
            assertThat(rig.rejects()).singleElement().asString().contains("--delta", "--full");
        });
    }

    @Test
    void redeliveredRowsDoNoHarm() {
        play(story -> {
            story.send("D1{a=x,a=x,b=u,a=x}<no run, rows 3> D2{a=x,a=x,b=v,b=v}<no run, rows 3>")
                    .gives("a: x [D1,∞); b: u [D1,D2), v [D2,∞)");
            assertThat(story.entry("D2").rows()).isEqualTo(3);
        });
    }

    @Test
    void aRedeliveredRowDoesNotStandInForALostOne() {
        play(story -> story.send("D1{a=x,b=u} D2{a=x,a=x}<rows 3>").holds("D2", SHORT));
    }

    @Test
    void recordsCountsMessages() {
        play(story -> story.send("D1{a=x,a=x}<records 3> D2{a=y}<records 3> D3{a=z,a=z}<records 2>")
                .holds("D2", SHORT, "says 3 records", "2 came")
                .holds("D3", SURPLUS, "says 2 records", "3 came")
                .shows("a: x [D1,∞)"));
    }

    @Test
    void aManifestMayHaveNoCount() {
        play(story -> story.send("D1{a=x}<no count, no run> D2{a=y}<no count, no run>")
                .gives("a: x [D1,D2), y [D2,∞)"));
    }

    @Test
    void aCorrectedManifestEndsASurplus() {
        play(story -> story.send("D1{a=x,b=u}<run r, rows 2>")
                .holds("D1", SURPLUS, "says 2 rows", "3 came", "zipper approve t --date 2021-01-01 --run r")
                .send("D1{}<run r, rows 3>")
                .gives("a: x [D1,∞); b: u [D1,∞)")
                .ledger("D1 loaded"));
    }

    @Test
    void aSurplusCanBeApproved() {
        play(story -> story.send("D1{a=x,b=u}<rows 2>").approve("D1").gives("a: x [D1,∞); b: u [D1,∞)"));
    }

    @Test
    void aRepeatedKeyIsASurplusWhenNothingTellsTriesApart() {
        play(story -> story.send("D1{a=x,a=x}<no run, no count>")
                .holds("D1", SURPLUS, "'a'")
                .approve("D1")
                .gives("a: x [D1,∞)")
                .send("D2{a=x,a=x}<no run, no count>")
                .holds("D2", SURPLUS, "'a'"));
    }

    @Test
    void aRepeatedKeyIsNoSurplusUnderARunOrLatestBy() {
        play(story -> story.send("D1{a=x,a=x}<no count>").gives("a: x [D1,∞)"));
        play(
                "latest-by: n",
                story -> story.columns("v, n")
                        .send("D1{a=(x,1),a=(x,1)}<no run, no count>")
                        .gives("a: (x,1) [D1,∞)"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run r, rows 2", "no run, rows 2", "run r, no count", "no run, no count", "run r, records 2"})
    void aRepeatedManifestChangesNothing(String manifest) {
        play(story -> story.send("D1{a=x} D2{a=y}<%s>".formatted(manifest))
                .send("D2{}<%1$s> D2{}<%1$s>".formatted(manifest))
                .wrote(0)
                .ledger("D1 loaded, D2 loaded")
                .gives("a: x [D1,D2), y [D2,∞)"));
    }

    @Test
    void aRepeatedManifestBringsNothingBack() {
        play(story -> story.send("D1{a=x} D2{a=y}<run first> D2{a=z} D3{a=w}<run gone> D4{a=v}<run short, rows 9>")
                .retract("D3")
                .discard("D4")
                .send("D2{}<run first, rows 2> D3{}<run gone, rows 2> D4{}<run short, rows 9>")
                .ledger("D1 loaded, D2 replaced, D2 loaded, D3 retracted, D4 discarded")
                .gives("a: x [D1,D2), z [D2,∞)"));
    }

    @Test
    void rowsAfterAcceptanceNeedAManifestOfTheirOwn() {
        play(story -> story.send("D1{a=x}<run r>")
                .send("D1{a=y}<run r, no manifest>")
                .ledger("D1 loaded, D1 receiving")
                .shows("a: x [D1,∞)")
                .send("D1{}<run r, rows 2>")
                .ledger("D1 replaced, D1 loaded")
                .gives("a: y [D1,∞)"));
    }

    @Test
    void aCrashedTryNeverMixesWithItsRetry() {
        play(story -> story.send("D1{a=bad,b=u}<no manifest> D1{a=x}")
                .ledger("D1 receiving, D1 loaded")
                .shows("a: x [D1,∞)"));
    }

    @Test
    void expiredRowsLeaveACountedSnapshotShortUntilTheyComeAgain() {
        play((story, rig) -> {
            lose(story, rig, "D2{b=u}<run r, no k, no manifest>");
            story.send("D2{a=y}<run r, rows 3>")
                    .holds("D2", SHORT, "says 3 rows", "2 came")
                    .send("D2{b=u}<run r, no k, no manifest>")
                    .gives("a: x [D1,D2), y [D2,∞); b: u [D1,∞)");
        });
    }

    @Test
    void aRightCountShowsThatTheExpiredRowsWereOthers() {
        play((story, rig) -> {
            lose(story, rig, "D2{b=bad}<no manifest>");
            story.send("D2{a=y,b=u}").gives("a: x [D1,D2), y [D2,∞); b: u [D1,∞)");
        });
    }

    @Test
    void expiredRowsHoldASnapshotWithoutACountAndNotTheNext() {
        play((story, rig) -> {
            lose(story, rig, "D2{b=u}<run r, no k, no manifest>");
            story.send("D2{a=y}<run r, no count>")
                    .holds("D2", SHORT, "lost before it was read")
                    .approve("D2", DELTA)
                    .send("D3{a=z,b=u}<no count>")
                    .gives("a: x [D1,D2), y [D2,D3), z [D3,∞); b: u [D1,∞)");
        });
    }

    @Test
    void rowsThatExpireAfterTheyWereReadAreNoLoss() {
        play((story, rig) -> {
            story.send("D1{a=x}<run r, no manifest>");
            IntStream.range(0, rig.partitions()).forEach(rig::expire);
            rig.stop();
            story.send("D1{b=u}<run r, no k, no count>").gives("a: x [D1,∞); b: u [D1,∞)");
        });
    }

    /** After a first date, these rows come and expire while the service is down. */
    private static void lose(Story story, SimulatedRig rig, String script) {
        story.send("D1{a=x,b=u}");
        rig.stop();
        story.queue(script);
        IntStream.range(0, rig.partitions()).forEach(rig::expire);
    }
}
