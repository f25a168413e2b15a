package dev.onceward.bench.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.bench.lab.OrderAudit.Orders;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderAuditTest {
    private static final Orders PROMISED = new Orders(10, 10, 20);

    @ParameterizedTest
    @CsvSource({"10, 10, 20, true", "9, 9, 18, false", "10, 9, 20, false", "10, 10, 19, false"})
    void aLostOrderADoubledOneAndALostItemAllFail(long count, long keys, long items, boolean sound) {
        var audit = new OrderAudit("Direct", PROMISED, new Orders(count, keys, items), Map.of());
        assertThat(audit.isSound()).isEqualTo(sound);
        assertThat(audit.allowingRefusals().isSound()).isEqualTo(sound);
    }

    @Test
    void anUnexpectedAnswerFailsAndIsNamed() {
        var audit = new OrderAudit("Direct", PROMISED, PROMISED, Map.of(503, 2L));
        assertThat(audit.isSound()).isFalse();
        assertThat(audit.sentence()).contains("503=2");
    }
}
