package dev.zipper.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.problem.Problem;
import dev.zipper.simulation.MemoryStore;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A line of the golden file is a store or topic, a key in hexadecimal, and a value as JSON or in hexadecimal. */
class StoredHistoryTest {
    private static final String FILE = "history.txt";
    private static final HexFormat HEX = HexFormat.of();
    private static final Golden GOLDEN = Golden.of(FILE, StoredHistoryTest::written);

    /** Their formats are Confluent's and the test's own. */
    private static final Set<String> UNVERSIONED = Set.of("chain", "registry", "ends");

    private static List<String> written() {
        SortedMap<String, MemoryStore> stores = new TreeMap<>();
        new SmallHistory(stores).begin();
        List<String> lines = new ArrayList<>();
        stores.forEach((name, store) -> store.records()
                .forEach((key, value) -> lines.add(String.join(
                        " ",
                        name,
                        HEX.formatHex(key),
                        value[0] == '{' ? new String(value, UTF_8) : HEX.formatHex(value)))));
        return lines;
    }

    private static SortedMap<String, MemoryStore> opened() {
        SortedMap<String, MemoryStore> stores = new TreeMap<>();
        for (List<String> line : Golden.read(FILE, 3)) {
            String value = line.get(2);
            stores.computeIfAbsent(line.getFirst(), name -> new MemoryStore())
                    .put(
                            HEX.parseHex(line.get(1)),
                            value.startsWith("{") ? value.getBytes(UTF_8) : HEX.parseHex(value));
        }
        return stores;
    }

    @Test
    void theSameHistoryIsStoredAsTheSameBytes() {
        GOLDEN.assertUnchanged();
    }

    @Test
    void itHasEveryKindOfRecord() {
        SortedMap<String, MemoryStore> stores = opened();
        assertThat(kinds(stores, "keys", "rows")).isEqualTo("ACKLMNPRST");
        assertThat(kinds(stores, "coordinator")).isEqualTo("EHJS");
        assertThat(stores.get("inbox-1").records().values())
                .as("an unread command, and an unread pack")
                .extracting(message -> message[0] == '{')
                .contains(true, false);
        assertThat(stores.get("reports").records()).isNotEmpty();
    }

    private static String kinds(SortedMap<String, MemoryStore> stores, String... prefixes) {
        StringBuilder kinds = new StringBuilder();
        stores.entrySet().stream()
                .filter(store -> List.of(prefixes).stream().anyMatch(store.getKey()::startsWith))
                .flatMap(store -> store.getValue().records().keySet().stream())
                .map(key -> (char) key[Integer.BYTES])
                .distinct()
                .sorted()
                .forEach(kinds::append);
        return kinds.toString();
    }

    @Test
    void aStoredHistoryGoesOnFromWhereItWasCutOff() {
        SmallHistory history = new SmallHistory(opened());
        history.finish();
        assertThat(history.table.chain()).isEqualTo(SmallHistory.CHAIN);

        history.retractAll();
        assertThat(history.table.chain()).isEmpty();
    }

    @Test
    void anyRecordOfAnUnknownVersionIsRefused() {
        for (List<String> line : Golden.read(FILE, 3)) {
            if (!UNVERSIONED.contains(line.getFirst())) {
                SortedMap<String, MemoryStore> stores = opened();
                stores.get(line.getFirst())
                        .records()
                        .compute(HEX.parseHex(line.get(1)), (key, value) -> Golden.ofUnknownVersion(value));

                assertThatThrownBy(
                                () -> {
                                    SmallHistory history = new SmallHistory(stores);
                                    history.finish();
                                    history.retractAll();
                                },
                                "%s",
                                line)
                        .isInstanceOf(Problem.class)
                        .hasMessageContaining("has format version " + Golden.UNKNOWN_VERSION);
            }
        }
    }
}
