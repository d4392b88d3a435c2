package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.MASS_DELETE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MassDeleteTest {
    @Test
    void itIsHeldWithTheFiguresAndSampleKeys() {
        play(story -> {
            story.send("D1{1..400=x}<no k> D2{1..299=x,new=y}<no k, run r>")
                    .holds(
                            "D2",
                            MASS_DELETE,
                            "101",
                            "400 keys",
                            "25%",
                            "open 1 version and close 101",
                            "zipper approve t --date 2021-01-02 --run r");
            assertThat(story.entry("D2").detail()).containsPattern("'(3\\d\\d|400)'");
            story.approve("D2").wrote(102).ledger("D1 loaded, D2 loaded");
        });
    }

    @Test
    void rowsThatDifferOnlyInAnOverwrittenColumnOpenNothingInItsFigures() {
        play(
                "overwrite: w",
                story -> story.columns("v, w")
                        .send("D1{1..400=(x,1)} D2{1..200=(x,2),201=(y,2)}")
                        .holds("D2", MASS_DELETE, "open 1 version and close 200"));
    }

    @ParameterizedTest
    @CsvSource({
        "'', 400, 1..300=x, loaded",
        "'', 400, 1..299=x, held mass-delete",
        "'', 100, 1=x, loaded",
        "'', 101, 1=x, held mass-delete",
        "'', 2, other=x, held mass-delete",
        "'', 400, 1..400=changed, loaded",
        "max-missing: 50%, 400, 1..200=x, loaded",
        "max-missing: 50%, 400, 1..199=x, held mass-delete",
        "max-missing: 100%, 400, other=x, loaded",
        "missing: keep, 400, 1=x, loaded",
        "kind: delta, 400, 1=x, loaded"
    })
    void itTakesMoreThanMaxMissingAndAHundredKeysOrAll(String settings, int before, String after, String state) {
        play(
                settings,
                story -> story.send("D1{1..%d=x}<no k> D2{%s}<no k>".formatted(before, after))
                        .ledger("D1 loaded, D2 " + state));
    }

    @ParameterizedTest
    @ValueSource(strings = {"max-missing: 100%", "missing: keep"})
    void anEmptyFullSnapshotIsHeldUnderAnySettings(String settings) {
        play(settings, story -> story.send("D1{a=x} D2{}").holds("D2", MASS_DELETE, "found none"));
    }

    @Test
    void anEmptyDeltaPasses() {
        play(story -> story.send("D1{a=x} ΔD2{}").ledger("D1 loaded, D2 loaded").gives("a: x [D1,∞)"));
    }

    @Test
    void flaggedDeletionsCountToo() {
        play(
                "deleted-column: gone",
                story -> story.columns("v, -gone")
                        .send("D1{1..200=x} ΔD2{1..150 deleted}")
                        .holds("D2", MASS_DELETE, "150"));
    }

    @Test
    void aReplacementIsMeasuredAgainstItsOwnDateToo() {
        play(story -> story.send("D1{1..10=x} D2{1..300=x} D2{1..10=x}")
                .holds("D2", MASS_DELETE, "290", "on 2021-01-02")
                .approve("D2")
                .wrote(290));
    }

    @Test
    void aLateDateIsMeasuredAgainstTheNextFullOneBeyondADelta() {
        play(story -> story.send("ΔD2{1=y} D3{1..10=x} D1{1..300=x}")
                .holds("D1", MASS_DELETE, "2021-01-03", "290")
                .approve("D1")
                .ledger("D1 loaded, D2 loaded, D3 loaded"));
    }

    @Test
    void anApprovedMassDeleteDoesNotHoldTheDatesAfterIt() {
        play(story -> story.send("D1{1..300=x} D2{1..10=x}")
                .approve("D2")
                .send("D3{1..10=x}")
                .ledger("D1 loaded, D2 loaded, D3 loaded"));
    }
}
