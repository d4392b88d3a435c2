package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.MASS_DELETE;
import static dev.zipper.protocol.HoldReason.REPLACES;
import static dev.zipper.protocol.HoldReason.SHORT;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Run;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code seal-after} and {@code abandon-after}. */
class TimersTest {
    private static final String SEALING = "seal-after: 1h";

    @Test
    void aDateIsSealedOnceALaterOneHasAppearedAndItHasBeenQuiet() {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=x}<no run, no manifest>");
            rig.letPass(Duration.ofDays(1));
            story.ledger("D1 receiving").send("D1{b=u}<no k, no run, no manifest> D2{a=y}<no run, no manifest>");
            rig.letPass(Duration.ofMinutes(59));
            story.ledger("D1 receiving, D2 receiving");
            rig.letPass(Duration.ofMinutes(10));
            story.ledger("D1 loaded, D2 receiving").shows("a: x [D1,∞); b: u [D1,∞)");
        });
    }

    @Test
    void aFutureDateSealsNothing() {
        afterADay(
                SEALING,
                "D1{a=x}<no run, no manifest> 2030-01-01{a=y}<no run, no manifest>",
                story -> story.ledger("D1 receiving, 2030-01-01 receiving"));
    }

    @Test
    void nothingIsSealedWithoutTheSetting() {
        afterADay("", "D1{a=x}<no run, no manifest> D2{a=y}", story -> story.ledger("D1 receiving, D2 loaded"));
    }

    @Test
    void aBacklogIsSealedOldestFirst() {
        afterADay(
                SEALING + ", ignore: n",
                "D3{a=(x,3)}<no manifest> D2{a=(x,2)}<no manifest> D1{a=(x,1)}<no manifest> D4{a=(y,4)}<no manifest>",
                story -> story.ledger("D1 loaded, D2 loaded, D3 loaded, D4 receiving")
                        .shows("a: (x,1) [D1,∞)"));
    }

    @Test
    void aSealedDateIsCheckedLikeAnyOther() {
        afterADay(
                SEALING,
                "D1{1..300=x} D2{1..10=x}<no run, no manifest> D3{1=x}<no manifest>",
                story -> story.holds("D2", MASS_DELETE));
    }

    @Test
    void aStragglerAfterTheSealDoesNotReplaceItsDate() {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=x}<no run, no manifest> D2{a=y}<no run, no manifest>");
            rig.letPass(Duration.ofDays(1));
            story.send("D1{b=u}<no k, no run, no manifest>");
            rig.letPass(Duration.ofDays(1));
            story.holds("D1", REPLACES).approve("D1", DELTA).shows("a: x [D1,∞); b: u [D1,∞)");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"no manifest", "rows 3"})
    void aCrashedTryIsNeverSealed(String retry) {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=bad}<no manifest>").send("D1{a=x,b=u}<%s> D2{a=x,b=u}".formatted(retry));
            rig.letPass(Duration.ofDays(8));
            story.ledger("D1 discarded, D1 loaded, D2 loaded").gives("a: x [D1,∞); b: u [D1,∞)");
        });
    }

    /** Partitions are read in any order, so the retry may be heard of first. */
    @ParameterizedTest
    @ValueSource(strings = {"no manifest", "rows 9"})
    void aCrashedTryInABacklogIsNeverSealed(String retry) {
        play(SEALING + ", partitions: 4", (story, rig) -> {
            story.queue("D1{1=bad}<by key, no k, no manifest> D1{1..8=x}<by key, %s> D2{1..8=x}".formatted(retry));
            story.settle();
            rig.letPass(Duration.ofDays(8));
            story.ledger("D1 discarded, D1 loaded, D2 loaded");
            assertThat(story.entry("D1").rows()).isEqualTo(9);
        });
    }

    @Test
    void aCorrectionUnderANewRunIsSealedAndReplacesItsDate() {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=bad,b=u}<no manifest> D2{a=x}");
            rig.letPass(Duration.ofDays(1));
            story.send("D1{a=x}<no manifest>");
            rig.letPass(Duration.ofDays(1));
            story.ledger("D1 replaced, D1 loaded, D2 loaded").gives("a: x [D1,∞)");
        });
    }

    @Test
    void aRunOfLoadIsNeverSealed() {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=bad}<run %s1, no manifest> D2{a=x}".formatted(Run.LOAD_PREFIX));
            rig.letPass(Duration.ofDays(8));
            story.ledger("D1 discarded, D2 loaded").gives("a: x [D2,∞)");
        });
    }

    @Test
    void aSnapshotIsAbandonedOnlyAfterItsLastRow() {
        play("abandon-after: 2d", (story, rig) -> {
            story.send("D1{a=x}<run r, no manifest> D2{a=y}<no manifest>");
            rig.letPass(Duration.ofHours(47));
            story.ledger("D1 receiving, D2 receiving").send("D1{b=u}<run r, no manifest>");
            rig.letPass(Duration.ofHours(2));
            story.ledger("D1 receiving, D2 discarded");
            rig.letPass(Duration.ofHours(47));
            story.ledger("D1 discarded, D2 discarded").gives("");
            assertThat(story.entry("D1").detail()).contains("abandon-after");
            assertThat(rig.storedBytes()).doesNotContainKeys('M', 'R');
        });
    }

    @Test
    void aHeldSnapshotIsAbandonedTooButARepeatedManifestPutsThatOff() {
        play((story, rig) -> {
            story.send("D1{a=x}<run r, rows 9>");
            rig.letPass(Duration.ofDays(6));
            story.send("D1{}<run r, rows 9>");
            rig.letPass(Duration.ofDays(6));
            story.holds("D1", SHORT);
            rig.letPass(Duration.ofDays(2));
            story.ledger("D1 discarded");
        });
    }

    @Test
    void whatCameWhileTheServiceWasDownIsReadBeforeAnyTimerActs() {
        play(SEALING, (story, rig) -> {
            story.send("D1{a=x}<run r, no manifest> D2{a=y}<run r, no manifest>");
            rig.stop();
            story.queue("D1{b=u}<run r, no k, no manifest> D2{}<run r, rows 2>");
            rig.letPass(Duration.ofDays(30));
            story.settle();
            rig.letPass(Duration.ofHours(2));
            story.gives("a: x [D1,D2), y [D2,∞); b: u [D1,D2)");
        });
    }

    private static void afterADay(String settings, String script, Consumer<Story> check) {
        play(settings, (story, rig) -> {
            story.columns("v, n").send(script);
            rig.letPass(Duration.ofDays(1));
            check.accept(story);
        });
    }

    @Test
    void theLedgerCatchesUpWithASnapshotThatHasGoneQuiet() {
        play((story, rig) -> {
            story.send("D1{a=x}<run r, no manifest>").send("D1{1..40=x}<run r, no manifest>");
            rig.letPass(Duration.ofSeconds(3));
            assertThat(story.ledger("D1 receiving").entry("D1").rows())
                    .as("records, with those sent twice")
                    .isGreaterThanOrEqualTo(41);
        });
    }
}
