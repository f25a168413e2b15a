package dev.onceward.systemtests.delivery;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static dev.onceward.systemtests.pack.Behaviour.WAIT_AT_GATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.Service;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.Probe;
import dev.onceward.systemtests.pack.ProbePack;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SuspectTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void otherTypesGoOnWhileASuspectRunsAndAHandlerThatRunsOutOfMemoryEndsItsProcess() {
        Service processor = site.processor(site.launch.with("onceward.handlers.time-limit", "5m"))
                .awaitReady();
        site.awaitOneEffectEach(List.of(site.run(Probe.SINGLE, SUCCEED.json())));
        processor.close();
        UUID suspect = site.run(Probe.SINGLE, WAIT_AT_GATE.json());
        site.database.jdbc().sql("update onceward.unfinished set crashes = 1").update();

        try (var gate = site.hold(ProbePack.GATE)) {
            processor.start();
            site.awaitBlocked(1);
            site.awaitOneEffectEach(List.of(site.run(Probe.BATCHED, SUCCEED.json())));
        }
        site.awaitOneEffectEach(List.of(suspect));

        site.run(Probe.SINGLE, Behaviour.RUN_OUT_OF_MEMORY.json());
        eventually(() -> assertThat(processor.isAlive()).isFalse());
        assertThat(processor.log()).contains("Out of memory");
    }
}
