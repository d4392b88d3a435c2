package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.SCHEMA;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** The settings that shape the chain. */
class ShapeTest {
    @Test
    void theDateColumnsAndTheOpenEndCanBeChosen() {
        play(
                "begin-column: START_DT, end-column: END_DT, open-end: 9999-12-31, interval: closed",
                story -> assertThat(
                                story.send("D1{a=x}<no k> D2{a=y}<no k>").rig().warehouse())
                        .containsExactlyInAnyOrder(
                                Map.of("id", "a", "v", "x", "START_DT", "2021-01-01", "END_DT", "2021-01-01"),
                                Map.of("id", "a", "v", "y", "START_DT", "2021-01-02", "END_DT", "9999-12-31")));
    }

    @Test
    void underAClosedIntervalAVersionEndsOnTheDayBeforeItsKeyIsMissed() {
        play(
                "interval: closed",
                story -> story.send("D1{a=x} D4{no a} D6{a=x} D2{a=y}").gives("a: x [D1,D1], y [D2,D3], x [D6,∞)"));
    }

    @Test
    void theCurrentColumnMarksTheOpenVersions() {
        play("current-column: latest", story -> {
            story.send("D1{a=x,b=u} D2{a=y}");
            assertThat(byVersion(story, "latest"))
                    .isEqualTo(Map.of("a D1", "false", "a D2", "true", "b D1", "false", "k D1", "true"));
            story.retract("D2");
            assertThat(byVersion(story, "latest")).isEqualTo(Map.of("a D1", "true", "b D1", "true", "k D1", "true"));
        });
    }

    @Test
    void aVersionKeepsItsIdWhateverHappensToIt() {
        play("version-id-column: vid, overwrite: w", story -> {
            Map<String, String> first = byVersion(story.columns("v, w").send("D1{a=(x,1),b=(x,1)}"), "vid");
            Map<String, String> later = byVersion(story.send("D2{a=(x,2),b=(y,1)} D3{a=(y,2)}"), "vid");
            assertThat(later).hasSize(5).containsAllEntriesOf(first);
            assertThat(later.values()).doesNotHaveDuplicates();
            story.reset().send("D3{a=(y,2)} D2{a=(x,2),b=(y,1)} D1{a=(x,1),b=(x,1)}");
            assertThat(byVersion(story, "vid")).isEqualTo(later);
        });
    }

    @Test
    void aColumnWithTheNameOfAnAddedOneIsHeld() {
        play(story -> story.columns("v, EndDt").send("D1{a=x}").holds("D1", SCHEMA, "'EndDt'", "end-column"));
    }

    private static Map<String, String> byVersion(Story story, String column) {
        return story.rig().warehouse().stream()
                .collect(toMap(
                        row -> row.get("id") + " " + Days.name(Days.date(row.get("begindt"))), row -> row.get(column)));
    }
}
