package dev.zipper.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkedSlotsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void itIsASetWhetherSparseOrDense(int seed) {
        Random random = new Random(seed);
        MarkedSlots slots = new MarkedSlots();
        Set<Integer> expected = new TreeSet<>();
        for (int range : new int[] {100, 300_000, 5_000, KeyIndex.MAX_KEYS}) {
            for (int i = 0; i < 5_000; i++) {
                int slot = random.nextInt(range);
                assertThat(slots.contains(slot)).isEqualTo(expected.contains(slot));
                assertThat(slots.add(slot)).isEqualTo(expected.add(slot));
            }
            if (random.nextBoolean() || range == KeyIndex.MAX_KEYS) {
                assertThat(slots.whole().stream().boxed().toList())
                        .isEqualTo(expected.stream().toList());
            }
        }
    }
}
