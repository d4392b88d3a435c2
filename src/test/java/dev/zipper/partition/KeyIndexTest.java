package dev.zipper.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyIndexTest {
    private record Hash(long high, long low) {}

    private record Entry(int slot, Hash fingerprint) {}

    /** The bits that are set in every hash make keys crowd together, also around the table's end. */
    @ParameterizedTest(name = "seed {0}: {1} keys, with the top {2} bits set")
    @CsvSource({"1, 12, 0", "2, 12, 2", "3, 300, 6", "4, 100, 64", "5, 12000, 0"})
    void findsWhatAHashMapFinds(long seed, int keyCount, int setBits) {
        Random random = new Random(seed);
        long crowding = setBits == 0 ? 0 : -1L << (Long.SIZE - setBits);
        List<Hash> keys = new ArrayList<>();
        while (keys.size() < keyCount) {
            keys.add(new Hash(random.nextLong() | crowding, random.nextLong()));
        }
        KeyIndex index = new KeyIndex();
        Map<Hash, Entry> expected = new HashMap<>();
        BitSet used = new BitSet();
        for (int step = 1; step <= 40_000; step++) {
            Hash key = keys.get(random.nextInt(keyCount));
            Entry entry = expected.remove(key);
            if (entry != null && random.nextBoolean()) {
                index.remove(entry.slot());
                used.clear(entry.slot());
            } else {
                int slot = entry == null ? used.nextClearBit(0) : entry.slot();
                if (entry == null) {
                    index.add(slot, key.high(), key.low());
                    used.set(slot);
                }
                Hash fingerprint = new Hash(random.nextLong(), random.nextLong());
                index.setFingerprint(slot, fingerprint.high(), fingerprint.low());
                expected.put(key, new Entry(slot, fingerprint));
            }
            if (step % keyCount == 0) {
                assertAgrees(index, keys, expected);
            }
        }

        KeyIndex restored = new KeyIndex();
        used.stream().forEach(slot -> {
            ByteWriter words = new ByteWriter();
            index.write(slot, words);
            restored.restore(slot, new ByteReader(words.toArray()));
        });
        assertAgrees(restored, keys, expected);
    }

    private static void assertAgrees(KeyIndex index, List<Hash> keys, Map<Hash, Entry> expected) {
        for (Hash key : keys) {
            Entry entry = expected.get(key);
            assertThat(index.find(key.high(), key.low())).isEqualTo(entry == null ? -1 : entry.slot());
            if (entry != null) {
                Hash print = entry.fingerprint();
                assertThat(index.hasFingerprint(entry.slot(), print.high(), print.low()))
                        .isTrue();
                assertThat(index.hasFingerprint(entry.slot(), print.high() ^ 1, print.low())
                                || index.hasFingerprint(entry.slot(), print.high(), print.low() ^ 1))
                        .isFalse();
            }
        }
    }
}
