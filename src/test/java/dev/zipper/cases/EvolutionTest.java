package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.COLUMN_LOST;
import static dev.zipper.protocol.HoldReason.SCHEMA;

import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas that change, and the hold {@code column-lost}. */
class EvolutionTest {
    @Test
    void aNewSchemaIdAloneOpensNothing() {
        Schema schema = Schema.createRecord(
                "Renamed",
                "Now with a comment",
                "other",
                false,
                List.of(Declared.parse("id").field(), Declared.parse("v").field()));
        play(story -> story.send("D1{a=x}<no k>")
                .send("D2", schema, List.of(Map.of("id", "a", "v", "x")))
                .wrote(0)
                .gives("a: x [D1,∞)"));
    }

    @Test
    void anAddedIgnoredOrOverwrittenColumnOpensNothing() {
        play(
                "track: v",
                story -> story.send("D1{a=x}")
                        .columns("v, n")
                        .send("D2{a=(x,1)}")
                        .gives("a: (x,NULL) [D1,∞)"));
        play((story, rig) -> {
            story.send("D1{a=x}");
            rig.reconfigure(Simulated.table("overwrite: o"));
            story.columns("v, o").send("D2{a=(x,1)}").gives("a: (x,1) [D1,∞)");
        });
    }

    @Test
    void aLateDateMayLackAColumnThatCameAfterIt() {
        play(story -> story.send("D1{a=x}")
                .columns("v, w")
                .send("D3{a=(y,1)}")
                .columns("v")
                .send("D2{a=y}")
                .gives("a: (x,NULL) [D1,D2), (y,NULL) [D2,D3), (y,1) [D3,∞)"));
    }

    @Test
    void anAliasGoesOnUnderTheExistingName() {
        play(story -> story.send("D1{a=x,b=u}")
                .columns("w aka v")
                .send("D2{a=x,b=v}")
                .gives("a: x [D1,∞); b: u [D1,D2), v [D2,∞)"));
    }

    @Test
    void anAliasIsRememberedOnceTheSchemaDropsIt() {
        play(story -> story.send("D1{a=x}")
                .columns("w aka v")
                .send("D2{a=x}")
                .columns("w")
                .send("D4{a=y}")
                .columns("v")
                .send("D3{a=y}")
                .gives("a: x [D1,D3), y [D3,∞)"));
    }

    @Test
    void aRenamedColumnKeepsItsRole() {
        play(
                "ignore: n",
                story -> story.columns("v, n")
                        .send("D1{a=(x,1)}")
                        .columns("ident aka id, v, note aka n")
                        .send("D2{a=(x,2)} D3{a=(y,3)}")
                        .gives("a: (x,1) [D1,D3), (y,3) [D3,∞)"));
    }

    @Test
    void aRenameWithoutAnAliasIsHeldAndOneWithItGoesOn() {
        play(story -> story.send("D1{a=x}")
                .columns("-w")
                .send("D2{a=x}")
                .holds("D2", COLUMN_LOST, "alias")
                .columns("w aka v")
                .send("D2{a=x}")
                .gives("a: x [D1,∞)"));
    }

    @Test
    void aLostColumnIsNullFromItsDateOnceApproved() {
        play(story -> story.columns("v, price")
                .send("D1{a=(x,1),b=(u,NULL)}")
                .columns("v")
                .send("D2{a=x,b=u}<run r>")
                .holds(
                        "D2",
                        COLUMN_LOST,
                        "price",
                        "2021-01-01",
                        "open 1 version and close 1",
                        "zipper approve t --date 2021-01-02 --run r")
                .approve("D2")
                .send("D3{a=x,b=u}")
                .gives("a: (x,1) [D1,D2), (x,NULL) [D2,∞); b: (u,NULL) [D1,∞)"));
    }

    @ParameterizedTest
    @CsvSource({"overwrite, held column-lost", "ignore, loaded", "drop, loaded"})
    void onlyTheLossOfATrackedOrOverwrittenColumnHolds(String role, String state) {
        play(
                role + ": w",
                story -> story.columns("v, w")
                        .send("D1{a=(x,1)}")
                        .columns("v")
                        .send("D2{a=x}")
                        .ledger("D1 loaded, D2 " + state));
    }

    @Test
    void aDeltaCanLoseAColumnButAnEmptyOneCannotNorHideALoss() {
        play(story -> story.columns("v, w")
                .send("D1{a=(x,1)}")
                .columns("v")
                .send("ΔD2{} ΔD3{a=x}")
                .ledger("D1 loaded, D2 loaded, D3 held column-lost"));
    }

    @Test
    void aLateDateWithAColumnThatTheNextLacksIsHeld() {
        play(story -> story.send("D2{a=x}")
                .columns("v, price")
                .send("D1{a=(x,1)}")
                .holds("D1", COLUMN_LOST, "price", "2021-01-02")
                .approve("D1")
                .gives("a: (x,1) [D1,D2), (x,NULL) [D2,∞)"));
    }

    @Test
    void aLossThatWasApprovedDoesNotHoldALateDateAgain() {
        play(story -> story.columns("v, w")
                .send("D1{a=(x,1)}")
                .columns("v")
                .send("D3{a=x}")
                .approve("D3")
                .columns("v, w")
                .send("D2{a=(x,2)}")
                .gives("a: (x,1) [D1,D2), (x,2) [D2,D3), (x,NULL) [D3,∞)"));
    }

    @Test
    void aWidenedColumnKeepsItsOldValues() {
        play(story -> story.columns("v:decimal(3,1)")
                .send("D1{a=1.5}")
                .columns("v:decimal(9,3)")
                .send("D2{a=123456.789}")
                .gives("a: 1.500 [D1,D2), 123456.789 [D2,∞)"));
    }

    @ParameterizedTest
    @CsvSource({
        "long, double",
        "boolean, int",
        "date, timestamp-millis",
        "timestamp-millis, local-timestamp-millis",
        "long, timestamp-millis",
        "string, int"
    })
    void typesWithNoExactCommonOneAreHeld(String type, String laterType) {
        play(story -> story.columns("v:" + type)
                .send("D1{a=NULL}")
                .columns("v:" + laterType)
                .send("D2{a=NULL}")
                .holds("D2", SCHEMA, "'v'"));
    }
}
