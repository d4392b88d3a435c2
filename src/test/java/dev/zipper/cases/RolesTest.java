package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.REJECTS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings that give a column its role. */
class RolesTest {
    @Test
    void withTrackEveryOtherColumnShowsItsFirstValue() {
        play(
                "track: v",
                story -> story.columns("v, w")
                        .send("D1{a=(x,1)} D2{a=(x,2)} D3{a=(y,3)}")
                        .gives("a: (x,1) [D1,D3), (y,3) [D3,∞)"));
    }

    @Test
    void anOverwrittenColumnShowsTheValueOfTheVersionsLastDate() {
        play(
                "overwrite: w",
                story -> story.columns("v, w")
                        .send("D1{a=(x,1)} D3{a=(x,3)} D4{a=(y,4)} D2{a=(x,2)}")
                        .gives("a: (x,3) [D1,D4), (y,4) [D4,∞)")
                        .retract("D3")
                        .gives("a: (x,2) [D1,D4), (y,4) [D4,∞)")
                        .send("D5{a=(y,NULL)}")
                        .wrote(1)
                        .gives("a: (x,2) [D1,D4), (y,NULL) [D4,∞)"));
    }

    @Test
    void anOverwriteLeavesAnIgnoredColumnAtItsFirstValue() {
        play(
                "overwrite: o, ignore: n",
                story -> story.columns("v, o, n")
                        .send("D1{a=(x,1,1)} D2{a=(x,2,2)}")
                        .gives("a: (x,2,1) [D1,∞)"));
    }

    @Test
    void aDroppedColumnIsNeitherComparedNorStored() {
        play("drop: pin", (story, rig) -> {
            story.columns("v, -pin, w")
                    .send("D1{a=(kept,secret1,1)} D2{a=(kept,secret2,1)}")
                    .gives("a: (kept,1) [D1,∞)")
                    .send("D3{1..9=(x,secret3,1)}<no manifest>");
            assertThat(rig.stores("kept")).isTrue();
            assertThat(rig.stores("secret")).isFalse();
        });
    }

    @Test
    void missingKeepLeavesAbsentKeysOpen() {
        play(
                "missing: keep",
                story -> story.send("D1{a=x,b=u} D2{no a, no b} D3{a=x,b=v}")
                        .gives("a: x [D1,∞); b: u [D1,D3), v [D3,∞)"));
    }

    @Test
    void aManifestOverridesTheTablesKind() {
        play(
                "kind: delta",
                story -> story.send("D1{a=x,b=u} D2{a=y} D3{a=y}<full>").gives("a: x [D1,D2), y [D2,∞); b: u [D1,D3)"));
    }

    @ParameterizedTest
    @CsvSource({
        "string, true TRUE t T yes Yes y Y 1, false False f F no NO n N 0 NULL",
        "boolean, true, false NULL",
        "int, 1, 0 NULL",
        "long, 1, 0",
        "double, 1, 0",
        "'decimal(3,1)', 1.0, 0.0"
    })
    void theDeletedColumnTakesEverySpelling(String type, String deleted, String present) {
        play("deleted-column: gone", story -> {
            story.columns("v, -gone:" + type)
                    .send("D1{%s,%s} D2{%s,%s}"
                            .formatted(
                                    rows("d", deleted, "NULL"),
                                    rows("p", present, "NULL"),
                                    rows("d", deleted, "$1"),
                                    rows("p", present, "$1")));
            assertThat(story.rig().warehouse())
                    .hasSize((deleted + " " + present + " k").split(" ", -1).length)
                    .allSatisfy(row -> assertThat(row)
                            .doesNotContainKey("gone")
                            .containsEntry("enddt", row.get("id").startsWith("d") ? "2021-01-02" : "2999-12-31"));
        });
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {"string, D", "string, ''", "int, 2", "int, -1", "double, NaN"})
    void anyOtherDeletedFlagIsAReject(String type, String flag) {
        play(
                "deleted-column: gone",
                story -> story.columns("v, -gone:" + type)
                        .send("D1{a=x} D2{a=(x,%s)}".formatted(flag))
                        .holds("D2", REJECTS, "gone"));
    }

    @Test
    void aDeletedKeyCanComeBackAndAnUnknownOneOpensNothing() {
        play(
                "kind: delta, deleted-column: gone",
                story -> story.columns("v, -gone")
                        .send("D1{a=x,b deleted} D2{a=(y,Y)} D3{a deleted} D4{a=x}")
                        .gives("a: x [D1,D2), x [D4,∞)"));
    }

    @ParameterizedTest
    @CsvSource({
        "int, 9, 10",
        "long, -2, -1",
        "'decimal(4,2)', 9.50, 10.00",
        "string, a, b",
        "date, 2020-12-31, 2021-01-01",
        "timestamp-micros, 2021-01-01T00:00:00.000001Z, 2021-01-01T00:00:00.000002Z",
        "int, NULL, -5"
    })
    void theRowWithTheGreatestLatestByCounts(String type, String less, String more) {
        play(
                "latest-by: n, drop: n",
                story -> story.columns("v, -n:" + type)
                        .send("D1{a=(old,%1$s),a=(new,%2$s),b=(new,%2$s),b=(old,%1$s)}".formatted(less, more))
                        .gives("a: new [D1,∞); b: new [D1,∞)"));
    }

    @Test
    void latestByIsNotTrackedAndComparesOnlyWithinASnapshot() {
        play(
                "latest-by: n",
                story -> story.columns("v, n:int")
                        .send("D1{a=(x,5)} D2{a=(y,6),a=(x,7)} D3{a=(x,1),a=(z,2)}")
                        .gives("a: (x,5) [D1,D3), (z,2) [D3,∞)"));
    }

    @Test
    void latestBySettlesBetweenARowAndItsDeletion() {
        play(
                "kind: delta, latest-by: n, deleted-column: gone",
                story -> story.columns("v, n:int, -gone")
                        .send("D1{a=(x,1),b=(x,1)} D2{a=(x,2,Y),a=(y,3),b=(y,2),b=(y,3,Y)}")
                        .gives("a: (x,1) [D1,D2), (y,3) [D2,∞); b: (x,1) [D1,D2)"));
    }

    /** A row for each word, whose key ends in that word. In the flag, {@code $1} stands for the word. */
    private static String rows(String keyPrefix, String words, String flag) {
        return words.replaceAll("(\\S+)", keyPrefix + "$1=(x," + flag + ")").replace(' ', ',');
    }
}
