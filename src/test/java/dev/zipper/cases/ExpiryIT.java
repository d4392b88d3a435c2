package dev.zipper.cases;

import static dev.zipper.protocol.HoldReason.SHORT;
import static dev.zipper.protocol.SnapshotKind.DELTA;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The broker deletes rows while no processor runs. */
class ExpiryIT {
    @ParameterizedTest
    @ValueSource(strings = {"rows 3", "no count"})
    void rowsThatExpireUnreadNeverBecomeDeletions(String count, @TempDir Path dir) {
        Real.play("expired_" + count.replace(' ', '_'), "", dir, (story, rig) -> {
            story.send("D1{a=x,b=u}");
            rig.stop();
            story.queue("D2{b=u}<run r, no k, no manifest>");
            rig.expire();
            story.queue("D2{a=y}<run r, %s>".formatted(count))
                    .settle()
                    .holds("D2", SHORT)
                    .shows("a: x [D1,∞); b: u [D1,∞)")
                    .approve("D2", DELTA)
                    .send("D3{a=z,b=u}<no count>")
                    .gives("a: x [D1,D2), y [D2,D3), z [D3,∞); b: u [D1,∞)");
        });
    }
}
