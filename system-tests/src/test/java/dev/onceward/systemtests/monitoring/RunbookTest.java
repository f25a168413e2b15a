package dev.onceward.systemtests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunbookTest {
    private final List<JsonNode> alerts = OpsFiles.alerts();

    @Test
    void everyAlertLinksToItsEntryAndEveryEntryHasAnAlert() {
        assertThat(OpsFiles.read("docs/runbook.md").lines().filter(line -> line.startsWith("### ")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        alerts.stream().map(alert -> "### " + name(alert)).toList());
        assertThat(alerts)
                .allSatisfy(alert -> assertThat(alert.at("/annotations/runbook").asString())
                        .isEqualTo("docs/runbook.md#" + name(alert).toLowerCase(Locale.ROOT)));
    }

    @Test
    void everyAlertFiresInARuleTest() {
        assertThat(OpsFiles.read("ops/prometheus/alerts-test.yml"))
                .contains(alerts.stream()
                        .map(alert -> "alertname=\"" + name(alert) + "\"")
                        .toList());
    }

    private static String name(JsonNode alert) {
        return alert.get("alert").asString();
    }
}
