package dev.zipper.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import dev.zipper.testing.SideBySide;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class FaultsIT {
    @TempDir
    Path dir;

    @BeforeAll
    static void putTheDatabaseInTheZoneOfTheJvm() throws SQLException {
        TestChains.sql("ALTER DATABASE zipper SET timezone TO '" + ZoneId.systemDefault() + "'");
    }

    @TestFactory
    @Tag(Real.EAST)
    List<DynamicTest> theHistoryIsRightEastOfGreenwichWhen() {
        requireOffset("+08:00");
        return play(Fault.ALL);
    }

    /** Between them these insert, update and delete rows. */
    @TestFactory
    @Tag(Real.WEST)
    List<DynamicTest> theHistoryIsRightWestOfGreenwichWhen() {
        requireOffset("-08:00");
        List<Fault> some = Fault.ALL.stream()
                .filter(fault -> fault.name().matches("a correction .*|.* retracted|a late date splits .*"))
                .toList();
        assertThat(some).hasSize(4);
        return play(some);
    }

    @Test
    @Tag(Real.EAST)
    @Tag(Real.WEST)
    void aClosedIntervalHoldsOnItsLastDay() {
        Real.play("closed", "interval: closed", dir, (story, rig) -> {
            story.send("D1{a=x} D3{a=y}");
            Cli cli = new Cli(dir, TestStack.shared().yaml() + Story.yaml("closed", 2, "interval: closed"));
            assertThat(cli.run("chain", "closed", "--key", "a", "--as-of", "2021-01-02", "--format", "csv")
                            .exits(0)
                            .lines())
                    .containsExactly("id,v,begindt,enddt", "a,x,2021-01-01,2021-01-02");
        });
    }

    /** The sink runs in this JVM too. */
    private static void requireOffset(String offset) {
        assertThat(Days.date("D1").atStartOfDay(ZoneId.systemDefault()).getOffset())
                .as("the zone that the build sets with TZ")
                .hasToString(offset);
    }

    private List<DynamicTest> play(List<Fault> faults) {
        return SideBySide.tests(faults, fault -> {
            String table = fault.name().replaceAll("\\W+", "_");
            Real.play(
                    table, fault.settings(), dir, (story, rig) -> fault.story().accept(story));
        });
    }
}
