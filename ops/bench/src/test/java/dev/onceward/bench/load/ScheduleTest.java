package dev.onceward.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final long AFTER_A_STALL = Duration.ofSeconds(5).toNanos();

    @Test
    void aStallNeitherDelaysNorDropsRequestsThatArriveAtAFixedRate() {
        Schedule schedule = Schedule.atRate(Duration.ofSeconds(1), 100);
        assertThat(schedule.dueAt(50, AFTER_A_STALL))
                .isEqualTo(Duration.ofMillis(500).toNanos());
        assertThat(schedule.includes(99, AFTER_A_STALL)).isTrue();
        assertThat(schedule.includes(100, 0)).isFalse();
    }

    @Test
    void backToBackRequestsEndWithTheTimeOrTheCount() {
        Schedule schedule = Schedule.backToBack(Duration.ofSeconds(1), 10);
        assertThat(schedule.includes(9, 0)).isTrue();
        assertThat(schedule.includes(10, 0)).isFalse();
        assertThat(schedule.includes(0, AFTER_A_STALL)).isFalse();
    }
}
