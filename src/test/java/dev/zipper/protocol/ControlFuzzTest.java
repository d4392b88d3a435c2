package dev.zipper.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.problem.Problem;
import dev.zipper.testing.Mutations;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Set {@code -Dfuzz.runs} for more messages, and {@code -Dfuzz.seed} for others. */
class ControlFuzzTest {
    private static final List<String> MESSAGES = List.of(
            "{\"date\": \"2016-11-02\", \"rows\": 3}",
            "{\"date\":\"2016-11-02\",\"records\":9223372036854775807,\"run\":\"第2次\\u0041\",\"kind\":\"delta\"}",
            "{\"action\":\"approve\",\"date\":\"2016-11-02\",\"run\":null,\"reason\":\"short\",\"kind\":\"full\"}",
            "{\"action\":\"discard\",\"date\":\"0001-01-01\",\"run\":\"\"}",
            "{\"action\":\"retract\",\"date\":\"9999-12-31\"}",
            "{\"action\":\"reset\",\"offsets\":[0,10,200]}");

    @Test
    @Timeout(600)
    void aDamagedMessageIsRefusedOrCanBeStoredAndWrittenAgain() {
        long seed = Long.getLong("fuzz.seed", 1);
        Random random = new Random(seed);
        int runs = Integer.getInteger("fuzz.runs", 40_000);
        int taken = 0;
        for (int i = 0; i < runs; i++) {
            byte[] bytes = Mutations.of(MESSAGES.get(i % MESSAGES.size()).getBytes(UTF_8), random);
            try {
                Control control = ControlJson.read(bytes);
                assertThat(ControlJson.read(ControlJson.write(control))).isEqualTo(control);
                assertThat(Json.read(Json.write(control), Control.class)).isEqualTo(control);
                taken++;
            } catch (Problem refusal) {
                assertThat(refusal.getMessage()).startsWith("Expected");
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "With -Dfuzz.seed=%d, on %s"
                                .formatted(seed, HexFormat.of().formatHex(bytes)),
                        e);
            }
        }
        System.out.printf("Seed %d: %d of %d messages were taken%n", seed, taken, runs);
        assertThat(taken).isStrictlyBetween(0, runs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "{\"rows\":", "9", "\"", " "})
    void aMessageOfOneThingRepeatedIsRefusedAtAnyLength(String unit) {
        for (int count : new int[] {2_000, ControlJson.MAX_BYTES / unit.length() - 10, 1_000_000}) {
            byte[] bytes = ("{\"rows\":" + unit.repeat(count) + "}").getBytes(UTF_8);
            assertThatThrownBy(() -> ControlJson.read(bytes)).isInstanceOf(Problem.class);
        }
    }
}
