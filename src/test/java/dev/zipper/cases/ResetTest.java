package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Control;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code reset}, and the changes of settings that call for it. */
class ResetTest {
    @Test
    void resetForgetsTheChainTheLedgerTheColumnsAndTheRowsUnderWay() {
        play((story, rig) -> {
            story.send("D1{a=earlier} D2{} D3{b=earlier}<run r, no manifest>");
            rig.stop();
            story.queue("D3{c=earlier}<run r, no manifest>");
            rig.control(new Control.Reset(rig.snapshotEnds()));
            story.settle().ledger("").gives("");
            assertThat(rig.stores("earlier")).isFalse();
            story.columns("v:int").send("D3{a=5}<run r>").ledger("D3 loaded").gives("a: 5 [D3,∞)");
        });
    }

    @Test
    void theSameSnapshotsCanBeSentAgainAfterAReset() {
        String script = "D1{a=x}<no run> D2{a=y}<no run>";
        play(story -> story.send(script).reset().send(script).gives("a: x [D1,D2), y [D2,∞)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "key: [id, v] | 'key'",
                "key: v | 'key'",
                "target: other | 'target'",
                "begin-column: since | 'begin-column'",
                "end-column: until | 'end-column'",
                "open-end: 9999-12-31 | 'open-end'",
                "interval: closed | 'interval'",
                "current-column: latest | 'current-column'",
                "version-id-column: vid | 'version-id-column'",
                "missing: keep | 'missing'",
                "ignore: w | 'ignore'",
                "track: v | 'track'",
                "overwrite: w | 'overwrite'",
                "drop: w | 'drop'",
                "deleted-column: w | 'deleted-column'",
                "latest-by: w | 'latest-by'"
            })
    void aChangeOfMeaningStopsTheTableUntilItIsRestored(String settings, String named) {
        play((story, rig) -> {
            story.columns("v, w").send("D1{a=(x,n)} D2{b=(u,n)}<run r, no k, no manifest>");
            rig.reconfigure(Simulated.table(settings));
            story.send("D2{a=(x,y)}<run r, rows 3> D3{a=(x,y)}").wrote(0);
            rig.letPass(Duration.ofDays(8));
            assertThat(rig.summary().stopped()).contains(named, "zipper reset t");
            story.shows("a: (x,n) [D1,∞)");
            rig.reconfigure(Simulated.table(""));
            story.settle().gives("a: (x,n) [D1,D2), (x,y) [D2,∞); b: (u,n) [D2,D3)");
            assertThat(rig.summary().stopped()).isNull();
        });
    }

    @Test
    void aStoppedTableGoesOnUnderItsNewSettingsAfterAReset() {
        play((story, rig) -> {
            story.columns("v, w").send("D1{a=(x,1)}");
            rig.reconfigure(Simulated.table("ignore: w"));
            story.send("D2{a=(y,2)}")
                    .reset()
                    .ledger("")
                    .send("D3{a=(z,3)} D4{a=(z,4)}")
                    .gives("a: (z,3) [D3,∞)");
            assertThat(rig.summary().stopped()).isNull();
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key: ID",
                "track: [v, w]",
                "ignore: w",
                "max-missing: 5%, max-rejects: 3",
                "kind: delta",
                "seal-after: 1h, abandon-after: 1d"
            })
    void aChangeThatKeepsTheMeaningStopsNothing(String settings) {
        play((story, rig) -> {
            story.send("D1{a=x}");
            rig.reconfigure(Simulated.table(settings));
            story.columns("v, w").send("D2{a=(y,1)}").gives("a: (x,NULL) [D1,D2), (y,1) [D2,∞)");
        });
    }

    @Test
    void settingsMayChangeFreelyUntilASnapshotIsAccepted() {
        play("track: prcie", (story, rig) -> {
            story.columns("price, note").send("D1{a=(x,1)}").holds("D1", SCHEMA);
            rig.reconfigure(Simulated.table("track: price"));
            story.send("D1{a=(x,1)} D2{a=(x,2)}").gives("a: (x,1) [D1,∞)");
        });
    }
}
