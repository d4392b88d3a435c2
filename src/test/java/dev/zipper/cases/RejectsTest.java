package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static dev.zipper.protocol.HoldReason.REJECTS;
import static dev.zipper.protocol.HoldReason.SHORT;
import static dev.zipper.protocol.SnapshotKind.DELTA;
import static dev.zipper.protocol.SnapshotKind.FULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Run;
import dev.zipper.registry.WireFormat;
import dev.zipper.simulation.Message;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that cannot be used, and the hold {@code rejects}. */
class RejectsTest {
    @Test
    void aRejectCountsTowardsTheManifestAndHoldsTheSnapshot() {
        play((story, rig) -> {
            story.send("D1{a=x,b=u} D2{a=y,garbage}<run r, rows 3>")
                    .holds(
                            "D2",
                            REJECTS,
                            "at most 0",
                            "found 1",
                            "offset",
                            "wire format",
                            "t.rejects",
                            "zipper approve t --date 2021-01-02 --run r --delta")
                    .shows("a: x [D1,∞); b: u [D1,∞)");
            assertThat(rig.rejects()).hasSize(1);
        });
    }

    @Test
    void approvedAsADeltaTheRejectedKeyStays() {
        play(story -> story.send("D1{a=x,b=u} D2{a=y,garbage}")
                .approve("D2", DELTA)
                .gives("a: x [D1,D2), y [D2,∞); b: u [D1,∞)"));
    }

    @Test
    void approvedAsFullTheRejectedKeyCloses() {
        play(story -> story.send("D1{a=x,b=u} D2{a=y,garbage}")
                .approve("D2", FULL)
                .gives("a: x [D1,D2), y [D2,∞); b: u [D1,D2)"));
    }

    @Test
    void maxRejectsLetsSoManyPass() {
        play(
                "max-rejects: 2",
                story -> story.send("D1{a=x,garbage,NULL=x}<rows 4> D2{a=y,garbage,garbage,NULL=x}<rows 5>")
                        .holds("D2", REJECTS, "at most 2", "found 3")
                        .shows("a: x [D1,∞)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"memo | x\\0y", "memo:date | +10000-01-01", "memo:timestamp-millis | -0001-01-01T00:00:00Z"})
    void aValueThatTheWarehouseCannotStoreIsAReject(String column, String value) {
        play(story -> story.columns(column)
                .send("D1{a=%s}".formatted(value.translateEscapes()))
                .holds("D1", REJECTS, "memo")
                .shows(""));
    }

    @Test
    void aCutOffRowAndAnUnknownSchemaAreRejects() {
        play((story, rig) -> {
            story.send("D1{a=x}<run r, no manifest>");
            Map<String, String> headers = Message.headers(new Run(Days.date("D1"), "r"));
            rig.send(0, new Message(WireFormat.prefix(1), headers));
            rig.send(0, new Message(WireFormat.prefix(999), headers));
            story.send("D1{}<run r, rows 4>").holds("D1", REJECTS, "found 2", "999");
        });
    }

    @Test
    void anUndatedRejectCountsAgainstEveryUncountedSnapshotThenReceiving() {
        play(story -> story.send("D1{a=x}<run r, no manifest> D2{a=y}<run r, no manifest> D3{a=z}<run r, no manifest>")
                .send("D1{b=u}<no date, no k, no manifest>")
                .send("D1{}<run r, no count> D2{}<run r, rows 2> D3{}<run r, no count>")
                .send("D4{a=w}<no count>")
                .ledger("D1 held rejects, D2 loaded, D3 held rejects, D4 loaded")
                .holds("D3", REJECTS, "no readable date"));
    }

    @Test
    void anUndatedRejectCountsAgainstTheNextWhenNoneIsReceiving() {
        play(story -> story.send("D1{a=x}<no count>")
                .send("D2{garbage}<no date, no k, no manifest>")
                .send("D2{a=y}<no count>")
                .send("D3{a=z}<no count>")
                .ledger("D1 loaded, D2 held rejects, D3 loaded"));
    }

    @Test
    void anUndatedRejectLeavesACountedSnapshotShort() {
        play(story -> story.send("D1{b=u}<no date, no k, no manifest> D1{a=x}<rows 3>")
                .holds("D1", SHORT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: full", "kind: delta, deleted-column: gone"})
    void aRecordWithoutAValueIsSkipped(String settings) {
        play(settings, (story, rig) -> {
            story.columns(settings.contains("gone") ? "v, -gone" : "v")
                    .send("D1{a=x,tombstone}<rows 2> D2{tombstone,a=y}<no count>")
                    .gives("a: x [D1,D2), y [D2,∞)");
            assertThat(rig.rejects()).isEmpty();
        });
    }

    @Test
    void aRecordWithoutAValueIsARejectWhereItMayBeADeletion() {
        play(
                "kind: delta",
                story -> story.send("D1{a=x,tombstone}<rows 3>").holds("D1", REJECTS, "no value", "deleted-column"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"date\": \"2021-01-01\", \"row\": 2} | Did you mean 'rows'?",
                "{\"date\": \"01/01/2021\"} | 'date'",
                "{\"date\": \"2021-01-01\", \"rows\": -1} | 'rows'",
                "done | JSON"
            })
    void aMalformedManifestIsSetAsideAndChangesNothing(String manifest, String said) {
        play((story, rig) -> {
            story.send("D1{a=x}<no run, no manifest>");
            rig.control(manifest.getBytes(UTF_8));
            story.settle().ledger("D1 receiving");
            assertThat(rig.rejects()).singleElement().asString().contains(said);
            rig.control("{\"date\": \"2021-01-01\", \"rows\": 2}".getBytes(UTF_8));
            story.settle().gives("a: x [D1,∞)");
        });
    }
}
