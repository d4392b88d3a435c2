package dev.zipper.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoopbackTest {
    @Test
    void aPortIsGivenOnceThoughNobodyListensOnItYet() {
        assertThat(IntStream.range(0, 500)
                        .flatMap(_ -> IntStream.of(Loopback.freePorts(2)))
                        .toArray())
                .hasSize(1_000)
                .doesNotHaveDuplicates();
    }
}
