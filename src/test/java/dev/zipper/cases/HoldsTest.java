package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.CONFLICT;
import static dev.zipper.protocol.HoldReason.FUTURE;
import static dev.zipper.protocol.HoldReason.REPLACES;
import static dev.zipper.protocol.HoldReason.SCHEMA;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The holds {@code future}, {@code schema}, {@code conflict} and {@code replaces}. */
class HoldsTest {
    @Test
    void aDateMoreThanTwoDaysAheadIsHeldUntilApproved() {
        play(story -> story.send("2024-06-03{a=x} 2024-06-04{a=y}<no run>")
                .ledger("2024-06-03 loaded, 2024-06-04 held future")
                .holds(
                        "2024-06-04",
                        FUTURE,
                        "2024-06-03",
                        "2024-06-04",
                        "open 1 version and close 1",
                        "zipper approve t --date 2024-06-04`")
                .approve("2024-06-04")
                .gives("a: x [2024-06-03,2024-06-04), y [2024-06-04,∞)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2999-12-31", "3000-01-01"})
    void aDateFromTheOpenEndOnCannotBeApproved(String date) {
        play((story, rig) -> {
            story.send("D1{a=x} " + date + "{a=y}")
                    .approve(date)
                    .holds(date, FUTURE, "open end")
                    .discard(date)
                    .gives("a: x [D1,∞)");
            assertThat(rig.rejects()).singleElement().asString().contains("cannot be approved");
        });
    }

    @Test
    void aTypeThatCannotBeReconciledCannotBeApproved() {
        play((story, rig) -> {
            story.columns("v:int")
                    .send("D1{a=5}")
                    .columns("v")
                    .send("D2{a=five}")
                    .approve("D2")
                    .holds("D2", SCHEMA, "'v' is int", "as text", "zipper discard t --date 2021-01-02")
                    .columns("v:int")
                    .send("D2{a=6}")
                    .gives("a: 5 [D1,D2), 6 [D2,∞)");
            assertThat(rig.rejects()).singleElement().asString().contains("cannot be approved");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"track", "ignore", "overwrite", "drop", "deleted-column", "latest-by", "date-column"})
    void aConfiguredColumnMustExist(String setting) {
        play(
                setting + ": noet",
                story -> story.columns("v, note")
                        .send("D1{a=(x,n)}")
                        .holds("D1", SCHEMA, "'" + setting + "'", "'noet'", "Did you mean 'note'?")
                        .shows(""));
    }

    @Test
    void theKeyMustExist() {
        Schema keyless = Schema.createRecord(
                "Row", null, null, false, List.of(Declared.parse("ids").field()));
        play(story -> story.send("D1", keyless, List.of(Map.of("ids", "a"))).holds("D1", SCHEMA, "'key'", "'id'"));
    }

    @Test
    void aHeldSnapshotLeavesNoTraceInTheColumns() {
        play(story -> story.columns("v:int, w:int")
                .send("D1{a=(5,6)}<rows 9>")
                .discard("D1")
                .columns("v, w")
                .send("D1{a=(x,y)}")
                .gives("a: (x,y) [D1,∞)"));
    }

    @Test
    void aConflictNamesSampleKeysAndCannotBeApproved() {
        play((story, rig) -> {
            story.send("D1{a=x,b=u} D2{a=x,a=y,b=v,b=w,c=w}")
                    .approve("D2")
                    .holds("D2", CONFLICT, "2 keys", "'a'", "'b'", "latest-by", "zipper discard t")
                    .shows("a: x [D1,∞); b: u [D1,∞)");
            assertThat(rig.rejects()).singleElement().asString().contains("cannot be approved");
        });
    }

    @Test
    void aTieInLatestByIsAConflict() {
        play(
                "latest-by: n",
                story -> story.columns("v, n:int")
                        .send("D1{a=(x,1),a=(y,1),a=(z,2)} D2{a=(x,2),a=(y,2),a=(z,1)}")
                        .holds("D2", CONFLICT, "'a'")
                        .shows("a: (z,2) [D1,∞)"));
    }

    @Test
    void rowsThatDifferOnlyInADroppedColumnAreNoConflict() {
        play(
                "drop: n",
                story -> story.columns("v, -n").send("D1{a=(x,1),a=(x,2)}").gives("a: x [D1,∞)"));
    }

    @Test
    void rowsThatDifferInAnOverwrittenColumnConflictButNotInAnIgnoredOne() {
        play(
                "ignore: n, overwrite: o",
                story -> story.columns("v, n, o")
                        .send("D1{a=(x,1,1)} D2{a=(x,2,1),a=(x,3,1)} D3{a=(x,1,2),a=(x,1,3)}")
                        .ledger("D1 loaded, D2 loaded, D3 held conflict"));
    }

    @Test
    void aRowAndItsDeletionConflict() {
        play(
                "deleted-column: gone",
                story -> story.columns("v, -gone")
                        .send("D1{a=x} D2{a=x,a=(x,Y)}")
                        .holds("D2", CONFLICT, "'a'"));
    }

    @Test
    void oneRowUnderTwoSchemasIsNoConflict() {
        play(story -> story.columns("v:int")
                .send("D1{a=5}<run r, no manifest>")
                .columns("v:long, id")
                .send("D1{a=5}<run r>")
                .gives("a: 5 [D1,∞)"));
    }

    @Test
    void stragglersDoNotReplaceADateUnasked() {
        play(story -> story.send("D1{a=x,b=u}")
                .send("D1{a=y}<no run, no count>")
                .holds("D1", REPLACES, "2 rows", "zipper approve t --date 2021-01-01", "--delta")
                .shows("a: x [D1,∞); b: u [D1,∞)")
                .approve("D1")
                .ledger("D1 replaced, D1 loaded")
                .gives("a: y [D1,∞)"));
    }

    @Test
    void stragglersApprovedAsADeltaAreLaidOver() {
        play(story -> story.send("D1{a=x,b=u}")
                .send("D1{a=y}<no run, no count>")
                .approve("D1", DELTA)
                .ledger("D1 loaded, D1 loaded")
                .gives("a: y [D1,∞); b: u [D1,∞)"));
    }

    @Test
    void aCountARunOrADeltaNeedsNoApprovalOnAnAcceptedDate() {
        play(story -> story.send("D1{a=x}")
                .send("D1{a=y}<no run>")
                .send("D1{a=z}<no count>")
                .send("ΔD1{b=u}<no run, no count>")
                .gives("a: z [D1,∞); b: u [D1,∞)"));
    }
}
