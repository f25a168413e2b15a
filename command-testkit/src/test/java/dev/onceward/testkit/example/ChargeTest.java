package dev.onceward.testkit.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.testkit.OncewardTest;
import dev.onceward.testkit.TestCommand;
import dev.onceward.testkit.TestEngine;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The example in the docs on writing handlers. */
@OncewardTest
class ChargeTest {
    @SpringBootApplication
    static class Application {}

    @Autowired
    TestEngine engine;

    @Test
    void aLostReplyIsFetchedBySendingAgain() {
        TestCommand<Receipt> charge = engine.run(Charge.TYPE, new Charge(100));
        assertThat(charge).isAwaitingVerification();
        assertThat(charge.advance(Duration.ofMinutes(1))).hasSucceededWith(new Receipt("B-" + charge.id()));
    }
}
