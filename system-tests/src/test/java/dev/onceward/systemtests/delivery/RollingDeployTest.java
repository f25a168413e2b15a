package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RollingDeployTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void anUnknownTypeOrMemberStaysPendingAtNoCostUntilAReleaseKnowsIt() {
        Service old = site.readyProcessor();
        UUID newType = site.run(Probe.UNHANDLED, SUCCEED.json());
        UUID newMember = site.run(Probe.BATCHED, "{\"behaviour\":\"SUCCEED\",\"added\":1}");
        site.awaitOneEffectEach(List.of(site.run(Probe.BATCHED, SUCCEED.json())));
        eventually(() -> assertThat(site.topic.size()).as("published again").isGreaterThanOrEqualTo(5));
        assertThat(List.of(newType, newMember))
                .allSatisfy(id -> assertThat(site.recordOf(id))
                        .containsEntry("state", "pending")
                        .containsEntry("attempts", 0));

        old.close();
        site.processor(site.launch.with("test.newer-release", true));
        site.awaitOneEffectEach(List.of(newType));
    }
}
