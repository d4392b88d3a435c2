package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is written and kept follows the changes, and not the dates times the keys. */
class GrowthTest {
    private static final int DATES = 200;

    @Test
    void aRepeatedSnapshotWritesNothing() {
        play(story -> story.send("D1{1..50=x} D2{1..50=y} D3{1..40=y}")
                .send("D1{1..50=x} D2{1..50=y} D3{1..40=y} ΔD2{1..9=y} D4{1..40=y}")
                .wrote(0));
    }

    @Test
    void aLateDateWritesOnlyTheRowsThatChange() {
        play(story -> story.send("D1{1..50=x,a=x,b=x} D4{1..50=y,a=x,b=x}")
                .send("D2{1..50=x,a=x,b=x}")
                .wrote(0)
                // a: one row shortened and two new; b: one shortened and one new.
                .send("D3{1..50=x,a=y}")
                .wrote(5));
    }

    @Test
    void aReplacedOrRetractedDateWritesOnlyTheRowsThatChange() {
        play(story -> story.send("D1{1..50=x,a=x} D2{1..50=y,a=bad} D3{1..50=z,a=x}")
                .send("D2{1..50=y,a=worse}")
                .wrote(1)
                // One row lengthened and two deleted.
                .send("D2{1..50=y,a=x}")
                .wrote(3)
                .send("D4{1..50=z,a=y}")
                .retract("D4")
                .wrote(2));
    }

    @ParameterizedTest
    @CsvSource({"drop: n, 1", "ignore: n, 1", "ignore: n, 2"})
    void theStoresGrowWithTheChanges(String settings, int daysApart) {
        Growth few = growth(settings, daysApart, 30);
        Growth many = growth(settings, daysApart, 120);
        assertThat(few.later()).as("bytes for each change").isLessThan(DATES * 200L);
        assertThat(many.later())
                .as("the growth with four times the keys and the same changes")
                .isLessThan(few.later() * 5 / 4);
        assertThat(many.first()).as("the first date with four times the keys").isGreaterThan(few.first() * 2);
    }

    /** The bytes stored after the first date, and those that all later dates have added. */
    private record Growth(long first, long later) {}

    /** Every date changes the one tracked value of {@code a}, and {@code n} in every row. */
    private static Growth growth(String settings, int daysApart, int keys) {
        List<Long> sizes = new ArrayList<>();
        play(settings, 1, (story, rig) -> {
            for (int date = 0; date < DATES; date++) {
                story.columns("v, n")
                        .send("D%d{1..%d=(x,%3$d),a=(%3$d,%3$d)}".formatted(1 + date * daysApart, keys, date));
                sizes.add(rig.storedBytes().values().stream()
                        .mapToLong(Long::longValue)
                        .sum());
            }
            assertThat(rig.warehouse()).hasSize(keys + 1 + DATES);
        });
        return new Growth(sizes.getFirst(), sizes.getLast() - sizes.getFirst());
    }
}
