package dev.zipper.cases;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class FaultsTest {
    @ParameterizedTest(name = "{0}")
    @FieldSource("dev.zipper.cases.Fault#ALL")
    void theHistoryIsRightWhen(Fault fault) {
        Simulated.play(fault.settings(), fault.story());
    }
}
