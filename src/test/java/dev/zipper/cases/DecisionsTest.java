package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.COLUMN_LOST;
import static dev.zipper.protocol.HoldReason.FUTURE;
import static dev.zipper.protocol.HoldReason.MASS_DELETE;
import static dev.zipper.protocol.HoldReason.REJECTS;
import static dev.zipper.protocol.HoldReason.REPLACES;
import static dev.zipper.protocol.HoldReason.SURPLUS;
import static dev.zipper.protocol.SnapshotKind.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.HoldReason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which reason is shown, and what {@code approve}, {@code discard} and {@code retract} do. */
class DecisionsTest {
    @Test
    void approveWaivesOneReasonAfterAnother() {
        play(story -> story.columns("v, w")
                .send("2030-01-01{a=x}<no k>")
                .approve("2030-01-01")
                .columns("v")
                .send("2030-01-01{b=x,b=x,garbage}<no k, no run, no count>")
                .holds("2030-01-01", FUTURE)
                .approve("2030-01-01")
                .holds("2030-01-01", SURPLUS)
                .approve("2030-01-01")
                .holds("2030-01-01", REJECTS)
                .approve("2030-01-01", FULL)
                .holds("2030-01-01", REPLACES)
                .approve("2030-01-01")
                .holds("2030-01-01", MASS_DELETE)
                .approve("2030-01-01")
                .holds("2030-01-01", COLUMN_LOST)
                .shows("a: (x,NULL) [2030-01-01,∞)")
                .approve("2030-01-01")
                .gives("b: (x,NULL) [2030-01-01,∞)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "v:int | 2030-01-01{a=5} | 2030-01-01 | FUTURE",
                "v:int | D2{a=5}<rows 9> | D2 | SCHEMA",
                "v | D2{a=x,garbage}<rows 9> | D2 | SHORT",
                "v | D2{a=x,a=x}<rows 9> | D2 | SHORT",
                "v | D2{a=x,a=y}<no run, no count> | D2 | SURPLUS",
                "v | D2{a=x,a=y,garbage} | D2 | REJECTS",
                "v | D2{b=x,b=y}<no k> | D2 | CONFLICT"
            })
    void ofTwoReasonsTheFirstIsShown(String columns, String script, String date, HoldReason shown) {
        play(story -> story.send("D1{a=x}").columns(columns).send(script).holds(date, shown));
    }

    @Test
    void approvingAShortSnapshotAsFullDoesNotApproveAMassDelete() {
        play(story -> story.send("D1{1..300=x} D2{1..10=x}<rows 301>")
                .approve("D2", FULL)
                .holds("D2", MASS_DELETE)
                .wrote(0));
    }

    @Test
    void anApprovalOfAnotherReasonIsRefused() {
        play((story, rig) -> {
            story.send("D1{a=x} D2{}")
                    .decide(new Control.Approve(Days.date("D2"), null, SURPLUS, null))
                    .holds("D2", MASS_DELETE);
            assertThat(rig.rejects()).singleElement().asString().contains("mass-delete", "surplus");
        });
    }

    @Test
    void anApprovalDoesNotCarryOverToTheNextSnapshotOfItsRun() {
        play(story -> story.send("D1{a=x}<run r, rows 1>")
                .approve("D1")
                .send("D1{a=y,b=u}<run r, rows 1>")
                .holds("D1", SURPLUS));
    }

    @Test
    void aHeldSnapshotBlocksNoOtherDateAndIsSplicedInWhenApproved() {
        play(story -> story.send("D1{a=x} D2{a=y}<rows 1> D3{a=x}")
                .ledger("D1 loaded, D2 held surplus, D3 loaded")
                .approve("D2")
                .gives("a: x [D1,D2), y [D2,D3), x [D3,∞)"));
    }

    @Test
    void aNewRunEndsAHold() {
        play(story -> story.send("D1{a=x} D2{a=y,a=z} D2{a=y}")
                .ledger("D1 loaded, D2 replaced, D2 loaded")
                .gives("a: x [D1,D2), y [D2,∞)"));
    }

    @Test
    void aHeldSnapshotCannotUndoALaterFullOneOfItsDate() {
        play((story, rig) -> {
            story.send("D1{a=old}<rows 1> D1{a=new}").approve("D1").gives("a: new [D1,∞)");
            assertThat(rig.rejects()).singleElement().asString().contains("no held snapshot");
        });
    }

    @Test
    void aLaterDeltaStaysLaidOverAFullSnapshotThatIsApprovedAfterIt() {
        play(story -> story.send("D1{a=x,b=x,c=x} D2{a=full,b=full}<rows 1> ΔD2{a=delta,d=delta}")
                .approve("D2")
                .gives("a: x [D1,D2), delta [D2,∞); b: x [D1,D2), full [D2,∞); c: x [D1,D2); d: delta [D2,∞)"));
    }

    @Test
    void aLaterDeltaWinsOverAnEarlierOneThatIsApprovedAfterIt() {
        play(story -> story.send("ΔD1{a=first,b=first}<rows 1> ΔD1{a=second}")
                .approve("D1")
                .gives("a: second [D1,∞); b: first [D1,∞)"));
    }

    @Test
    void ofTwoHeldSnapshotsTheLaterManifestWinsInAnyOrderOfApproval() {
        play(story -> story.send("D1{a=first}<run one, rows 1> D1{a=second}<run two, rows 1>")
                .decide(new Control.Approve(Days.date("D1"), "two", null, null))
                .decide(new Control.Approve(Days.date("D1"), "one", null, null))
                .gives("a: second [D1,∞)"));
    }

    @Test
    void secondMeansTheLaterManifestAndNotTheLaterRows() {
        play(story -> story.send("D1{a=early}<run r, no manifest> D1{a=late} D1{}<run r, rows 2>")
                .gives("a: early [D1,∞)"));
    }

    @Test
    void aDecisionAmongSeveralSnapshotsNeedsTheRun() {
        play((story, rig) -> {
            story.send("D1{a=x}<run one, rows 1> D1{a=y}<no run, rows 1>")
                    .approve("D1")
                    .discard("D1")
                    .ledger("D1 held surplus, D1 held surplus");
            assertThat(rig.rejects())
                    .hasSize(2)
                    .allSatisfy(refusal -> assertThat(refusal).contains("--run one", "--run ''"));
        });
    }

    @Test
    void aRunsNameIsOneWordInTheCommand() {
        play(story -> story.send("D1{a=x}<run it's $HOME, rows 1>").holds("D1", SURPLUS, "--run 'it'\\''s $HOME'`"));
    }

    @Test
    void discardDropsTheRowsSoThatTheirRunCanBeUsedAgain() {
        play(story -> story.send("D1{a=x,a=y,b=u}<no run> D2{c=w}<no run, no manifest>")
                .discard("D1")
                .discard("D2")
                .ledger("D1 discarded, D2 discarded")
                .send("D1{a=x}<no run> D2{a=y}<no run>")
                .gives("a: x [D1,D2), y [D2,∞)"));
    }

    @Test
    void anAcceptedDateCannotBeDiscardedNorAHeldOneRetracted() {
        play((story, rig) -> {
            story.send("D1{a=x} D2{}")
                    .discard("D1")
                    .retract("D2")
                    .ledger("D1 loaded, D2 held mass-delete")
                    .shows("a: x [D1,∞)");
            assertThat(rig.rejects()).hasSize(2);
        });
    }

    @Test
    void retractTakesOutEverySnapshotOfItsDateAndRestoresNoEarlierOne() {
        play(story -> story.send("D1{a=x} D2{a=old} D2{a=y} ΔD2{b=u} D3{a=x}")
                .retract("D2")
                .ledger("D1 loaded, D2 replaced, D2 retracted, D2 retracted, D3 loaded")
                .gives("a: x [D1,∞)"));
    }

    @Test
    void laterDatesKeepTheirContentsWhenTheFirstIsRetracted() {
        play(story -> story.send("D1{a=x,b=u} ΔD2{a=x} D3{a=x,b=u}")
                .retract("D1")
                .gives("a: x [D2,∞); b: u [D3,∞)")
                .send("D1{a=y}<no run, no count>")
                .gives("a: y [D1,D2), x [D2,∞); b: u [D3,∞)"));
    }
}
