package dev.onceward.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSettingsTest {
    @Test
    void theApplicationsSettingsWinAndOursMakeRoomForThem() {
        var eventHubs = new ClientSettings(Map.of("session.timeout.ms", "30000", "request.timeout.ms", "60000"), "g");

        assertThat(eventHubs.consumer()).containsEntry("session.timeout.ms", "30000");
        assertThat(eventHubs.producer())
                .containsEntry("request.timeout.ms", "60000")
                .containsEntry("delivery.timeout.ms", 60_010);
        assertThat(eventHubs.admin()).containsEntry("default.api.timeout.ms", 60_000);
    }

    @Test
    void theNewGroupProtocolGetsNoSettingThatItRefuses() {
        assertThat(new ClientSettings(Map.of("group.protocol", "consumer"), "g").consumer())
                .doesNotContainKeys("session.timeout.ms", "heartbeat.interval.ms");
    }

    @ParameterizedTest
    @CsvSource({
        "acks, 1",
        "transactional.id, a",
        "partitioner.ignore.keys, true",
        "enable.auto.commit, TRUE",
        "auto.offset.reset, latest",
        "group.id, other"
    })
    void oneThatWouldBreakAPromiseIsRefusedByName(String setting, String value) {
        assertThatThrownBy(() -> new ClientSettings(Map.of(setting, value), "g"))
                .hasMessageContaining("spring.kafka.properties." + setting);
    }
}
