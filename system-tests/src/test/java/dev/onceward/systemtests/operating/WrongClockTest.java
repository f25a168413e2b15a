package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Stack;
import dev.onceward.orders.CreateOrder;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("installed")
class WrongClockTest {
    @AutoClose
    private final Site site = new Site();

    // A broker refuses a message that is stamped over an hour ahead.
    @Test
    void aProcessorWhoseClockIs90MinutesAheadStillPublishes() {
        Map<String, String> environment = new HashMap<>(site.launch.environment());
        environment.putAll(Map.of(
                "LD_PRELOAD",
                "/usr/$LIB/faketime/libfaketimeMT.so.1",
                "FAKETIME",
                "+90m",
                "FAKETIME_DONT_FAKE_MONOTONIC",
                "1",
                "FAKETIME_FORCE_MONOTONIC_FIX",
                "0"));
        List<String> arguments = new ArrayList<>(JavaProcess.QUICK_START);
        arguments.addAll(List.of("-jar", Stack.execJar("command-processor").toString(), "--management.server.port=-1"));
        arguments.addAll(site.launch.arguments());

        try (var processor =
                new JavaProcess(arguments, environment, Servers.STACK.logs().resolve("wrong-clock.log"))) {
            processor.start();
            eventually(() -> assertThat(site.topic.owners()).isOne());
            assertThat(processor
                            .log()
                            .lines()
                            .filter(line -> line.contains("Started"))
                            .map(line -> OffsetDateTime.parse(line.split(" ", 2)[0])))
                    .singleElement()
                    .matches(time ->
                            time.isAfter(OffsetDateTime.now(ZoneOffset.UTC).plusHours(1)));

            site.awaitState(site.record(CreateOrder.TYPE, List.of(order(1))).get(0), "succeeded");
        }
    }
}
