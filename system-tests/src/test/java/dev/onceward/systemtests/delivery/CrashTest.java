package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.pack.Behaviour.HALT;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.Probe;
import dev.onceward.systemtests.pack.ProbePack;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrashTest {
    @AutoClose
    private final Site site = new Site();

    @ParameterizedTest
    @CsvSource({"HALT_ONCE_BEFORE_COMMIT, 0", "HALT_ONCE_AFTER_COMMIT, 1"})
    void aCrashOnEitherSideOfTheCommitLeavesOneEffect(Behaviour crash, int effectsAtCrash) {
        Service processor = site.readyProcessor();
        UUID id = site.run(Probe.BATCHED, crash.json());
        eventually(() -> assertThat(processor.isAlive()).isFalse());
        assertThat(site.effects(id)).isEqualTo(effectsAtCrash);
        assertThat(site.topic.lag()).isOne();

        restart(processor);
        site.awaitNoLag();
        site.awaitOneEffectEach(List.of(id));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sigtermDuringAHandlerLeavesOneEffect(boolean handlerFinishesInTime) {
        Service processor = site.readyProcessor();
        UUID id;
        try (var gate = site.hold(ProbePack.GATE)) {
            id = site.run(Probe.BATCHED, WAIT_AT_GATE.json());
            site.awaitBlocked(1);
            processor.processes().forEach(ProcessHandle::destroy);
            eventually(() -> assertThat(handlerFinishesInTime ? processor.isReady() : processor.isAlive())
                    .isFalse());
        }
        processor.awaitExit();
        assertThat(site.topic.lag()).isEqualTo(handlerFinishesInTime ? 0 : 1);
        if (!handlerFinishesInTime) {
            processor.start();
        }
        site.awaitOneEffectEach(List.of(id));
    }

    @Test
    void aCommandThatKillsItsProcessIsParkedAndThoseBesideItComplete() {
        Service processor =
                site.processor(site.launch.with("onceward.handlers.crashes", 1)).awaitReady();
        List<UUID> ids = site.recordQuietly(Probe.BATCHED, SUCCEED.json(), HALT.json(), SUCCEED.json());
        site.deliver(Probe.BATCHED, 0, ids);
        await().atMost(Duration.ofMinutes(2)).until(() -> {
            if (!processor.isAlive()) {
                restart(processor);
            }
            return site.recordOf(ids.get(1)).get("state").equals("parked");
        });
        site.awaitOneEffectEach(List.of(ids.get(0), ids.get(2)));
        assertThat(site.recordOf(ids.get(1)).get("last_error")).asString().contains("process ended");
        assertThat(site.recordOf(ids.get(0))).containsEntry("attempts", 1);
    }

    // The eviction only spares the test the wait for the session to time out.
    private void restart(Service processor) {
        site.topic.evictMembers();
        processor.start();
    }
}
