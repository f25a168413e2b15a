package com.example.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.testkit.OncewardTest;
import dev.onceward.testkit.TestEngine;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@OncewardTest
class DebitTest {
    @Autowired
    TestEngine engine;

    @Test
    void aDebitIsTakenOnceHoweverOftenItIsDelivered() {
        UUID wallet = walletWith(100);
        assertThat(engine.run(Debit.TYPE, new Debit(wallet, 30)).deliver()).hasSucceededWith(new Balance(70));
        assertThat(engine.run(Debit.TYPE, new Debit(wallet, 70))).hasSucceededWith(new Balance(0));
    }

    @Test
    void aDebitThatIsNotCoveredIsRejected() {
        assertThat(engine.run(Debit.TYPE, new Debit(walletWith(100), 101))).isRejectedWith("insufficient-funds");
    }

    @Test
    void noCrashTakesItTwice() {
        engine.crashAtEveryStep(
                () -> engine.submit(Debit.TYPE, new Debit(walletWith(100), 30)),
                debit -> assertThat(debit).hasSucceededWith(new Balance(70)));
    }

    private UUID walletWith(long cents) {
        UUID wallet = UUID.randomUUID();
        engine.run(Deposit.TYPE, new Deposit(wallet, cents));
        return wallet;
    }
}
