package dev.onceward.systemtests.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.systemtests.fixture.CliRun;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ChaosTest {

    @Test
    void aShortRunWithEveryKindOfFaultHoldsEveryGuarantee() {
        try (var chaos = new CliRun(Map.of(), "chaos", "--seed", 1, "--commands", 10_000, "--brokers", 1)) {
            assertThat(chaos.output(0)).contains("10,000 orders done", "All guarantees held.");
        }
    }
}
