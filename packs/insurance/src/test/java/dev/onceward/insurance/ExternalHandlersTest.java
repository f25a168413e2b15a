package dev.onceward.insurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.dev.insurer.Ledger;
import dev.onceward.dev.insurer.Mischief;
import dev.onceward.embedded.Patience;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.State;
import dev.onceward.testkit.OncewardTest;
import dev.onceward.testkit.TestEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@OncewardTest
class ExternalHandlersTest {
    @AutoClose
    private static final InsurerSimulator INSURER = new InsurerSimulator();

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Application {}

    @Autowired
    TestEngine engine;

    @DynamicPropertySource
    static void insurer(DynamicPropertyRegistry settings) {
        settings.add(InsurerSimulator.SETTING, INSURER::address);
    }

    @AfterEach
    void mendTheInsurer() {
        INSURER.comeBack();
        INSURER.usually(() -> Mischief.NONE, Duration.ZERO);
    }

    @Test
    void aQuoteIsNeverAskedForTwice() {
        List<State> endings = new ArrayList<>();
        engine.crashAtEveryStep(() -> engine.submit(StartQuote.TYPE, newQuoteRequest()), command -> {
            assertThat(INSURER.ledger().requests(command.id())).isLessThanOrEqualTo(1);
            endings.add(command.state());
        });
        assertThat(endings)
                .extracting(State::word)
                .containsExactly(
                        "succeeded",
                        "awaiting_verification",
                        "awaiting_verification",
                        "awaiting_verification",
                        "succeeded",
                        "succeeded",
                        "succeeded");
    }

    @Test
    void aPolicyIsRecordedExactlyIfTheInsurerIssuedIt() {
        engine.crashAtEveryStep(() -> engine.submit(IssuePolicy.TYPE, newPolicyRequest()), command -> {
            List<Ledger.Entry> issued = INSURER.ledger().entries(command.id());
            if (issued.isEmpty()) {
                assertThat(command).isAwaitingVerification();
            } else {
                assertThat(issued)
                        .extracting(Ledger.Entry::number)
                        .containsExactly(command.result().policyNumber());
            }
        });
    }

    @Test
    void aPaymentIsCollectedOnceWhateverCrashes() {
        CollectPayment payment = newPaymentRequest();
        engine.crashAtEveryStep(
                () -> engine.submit(CollectPayment.TYPE, payment),
                command -> assertThat(INSURER.ledger().entries(command.id()))
                        .extracting(Ledger.Entry::number)
                        .containsExactly(command.result().transactionId()));
    }

    @Test
    void aPaymentIsSentAgainForADayAndNoLonger() {
        CollectPayment payment = newPaymentRequest();
        INSURER.usually(() -> Mischief.ACT_AND_FAIL, Duration.ZERO);
        var command = engine.run(CollectPayment.TYPE, payment).advance(Duration.ofHours(24));
        int sent = INSURER.ledger().requests(command.id());
        mendTheInsurer();
        assertThat(command.advance(Duration.ofDays(30))).isAwaitingVerification();
        assertThat(INSURER.ledger().requests(command.id())).isEqualTo(sent).isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPolicyWhoseCallsNeverLeaveCanBeEndedAndFreesItsQuote(boolean byItsCaller) {
        IssuePolicy request = newPolicyRequest();
        INSURER.goDown();
        // The client checks a connection only once it has been idle this long, and a call on a dead one is in doubt.
        Patience.pause(Duration.ofMillis(200));
        var command = engine.run(IssuePolicy.TYPE, request).advance(Duration.ofMinutes(1));

        assertThat(
                        byItsCaller
                                ? engine.interventions().cancel(command.id())
                                : engine.interventions()
                                        .reject(
                                                command.id(),
                                                new Interventions.Signature("olga", "The insurer is gone")))
                .isTrue();

        INSURER.comeBack();
        assertThat(command.advance(Duration.ofHours(1)).state()).isEqualTo(State.REJECTED);
        assertThat(INSURER.ledger().requests(command.id())).isZero();
        assertThat(engine.run(IssuePolicy.TYPE, request)).hasSucceeded();
    }

    private StartQuote newQuoteRequest() {
        var customer = engine.run(
                CreateCustomer.TYPE, new CreateCustomer("Ada", UUID.randomUUID().toString()));
        return new StartQuote(customer.result().customerId(), StartQuote.Branch.CASCO);
    }

    private IssuePolicy newPolicyRequest() {
        return new IssuePolicy(
                engine.run(StartQuote.TYPE, newQuoteRequest()).result().quoteId());
    }

    private CollectPayment newPaymentRequest() {
        return new CollectPayment(
                engine.run(IssuePolicy.TYPE, newPolicyRequest()).result().policyId(), 1_000);
    }
}
