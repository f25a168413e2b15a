package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Evidence;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.Interventions;
import dev.onceward.schema.State;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

@OncewardTest
class ProviderAnswersTest {
    private static final CommandType<Pay, String> TYPE = CommandType.of("pay", "/pay", Pay.class, String.class);
    private static final Evidence EVIDENCE = new Evidence("201", "t-1", "paid");
    private static final OffsetDateTime NIGHT = OffsetDateTime.parse("2027-01-01T00:30+03:00");

    record Pay(int order) {}

    record Receipt(BigDecimal amount, OffsetDateTime at) {
        /** Jackson writes this, and cannot read it back. */
        public boolean isPaid() {
            return amount.signum() > 0;
        }
    }

    static final class Scripted implements ExternalHandler<Pay, Receipt, String> {
        final AtomicInteger calls = new AtomicInteger();
        volatile Supplier<Report<Receipt>> script;

        @Override
        public CommandType<Pay, String> type() {
            return TYPE;
        }

        @Override
        public Provider<Receipt> provider() {
            return Provider.answering(Receipt.class).deduplicatingFor(Duration.ofDays(1));
        }

        @Override
        public Report<Receipt> call(Command<Pay> command) {
            calls.incrementAndGet();
            return script.get();
        }

        @Override
        public Outcome<String> settle(Command<Pay> command, Outcome<Receipt> outcome) {
            return outcome.map(receipt -> receipt.amount() + " at " + receipt.at());
        }
    }

    @Configuration
    @EnableAutoConfiguration
    @Import(Scripted.class)
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    Scripted handler;

    @Autowired
    JdbcClient jdbc;

    @Test
    void anOrdinaryClassComesBackAsTheProviderGaveIt() {
        assertThat(callOnce(() -> Report.done(new Receipt(new BigDecimal("100.00"), NIGHT), EVIDENCE)))
                .hasSucceededWith("100.00 at 2027-01-01T00:30+03:00");
    }

    @Test
    void aNullInTheEvidenceLosesNoOutcome() {
        var receipt = new Receipt(BigDecimal.ONE, NIGHT);

        assertThat(callOnce(() -> Report.done(receipt, null))).hasSucceeded();
        assertThat(callOnce(() -> Report.done(receipt, new Evidence(null, null, null))))
                .hasSucceeded();
        assertThat(callOnce(() -> Report.refused(null, new Evidence(null, null, null)))
                        .state())
                .isEqualTo(State.REJECTED);
    }

    @Test
    void anAnswerThatIsMissingOrCannotBeWrittenKeepsItsEvidenceAndWaitsForAnOperator() {
        var olga = new Interventions.Signature("olga", "Read the evidence");

        for (Receipt unusable : Arrays.asList(new Receipt(null, NIGHT), null)) {
            TestCommand<String> command = callOnce(() -> Report.done(unusable, EVIDENCE));

            assertThat(command).isParked().hasLastErrorContaining("The provider has acted");
            assertThat(jdbc.sql("select transaction_id from onceward.evidence where command_id = ?")
                            .param(command.id())
                            .query(String.class)
                            .list())
                    .containsExactly("t-1");
            assertThat(engine.interventions().reject(command.id(), olga)).isFalse();
            assertThat(engine.interventions().didNotHappen(command.id(), olga)).isFalse();
            engine.interventions().happened(command.id(), Json.MAPPER.readTree("{\"amount\":5}"), olga);
            assertThat(command.deliver()).hasSucceededWith("5 at null");
        }
    }

    private TestCommand<String> callOnce(Supplier<Report<Receipt>> script) {
        handler.script = script;
        handler.calls.set(0);
        TestCommand<String> command = engine.run(TYPE, new Pay(1)).advance(Duration.ofHours(1));
        assertThat(handler.calls).hasValue(1);
        return command;
    }
}
