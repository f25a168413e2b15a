package dev.onceward.insurance;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import dev.onceward.handler.WhereEngineRuns;
import dev.onceward.insurance.Insurer.Payment;
import java.time.Duration;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The insurer deduplicates payments for a day, so a lost reply is fetched by sending the request again. */
@WhereEngineRuns
record CollectPaymentHandler(JdbcClient jdbc, Insurer insurer)
        implements ExternalHandler<CollectPayment, Payment, CollectPayment.Result> {

    @Override
    public CommandType<CollectPayment, CollectPayment.Result> type() {
        return CollectPayment.TYPE;
    }

    @Override
    public Provider<Payment> provider() {
        return Provider.answering(Payment.class).deduplicatingFor(Duration.ofHours(24));
    }

    @Override
    public Optional<Outcome<CollectPayment.Result>> prepare(Command<CollectPayment> command) {
        return policyNumber(command).isPresent()
                ? Optional.empty()
                : Optional.of(Outcome.rejected("policy-not-found", "There is no such policy."));
    }

    @Override
    public Report<Payment> call(Command<CollectPayment> command) {
        return Insurer.withFound(
                () -> policyNumber(command),
                number -> insurer.charge(command.id(), number, command.payload().amount()));
    }

    @Override
    public Outcome<CollectPayment.Result> settle(Command<CollectPayment> command, Outcome<Payment> outcome) {
        CollectPayment request = command.payload();
        return outcome.map(payment -> jdbc.sql("""
                        insert into payments (tenant, policy_id, command_id, amount, transaction_id) values (?, ?, ?, ?, ?)
                        returning id as payment_id, transaction_id""")
                .params(
                        command.caller().tenant(),
                        request.policyId(),
                        command.id(),
                        request.amount(),
                        payment.transactionId())
                .query(CollectPayment.Result.class)
                .single());
    }

    private Optional<String> policyNumber(Command<CollectPayment> command) {
        return jdbc.sql("select policy_number from policies where tenant = ? and id = ?")
                .params(command.caller().tenant(), command.payload().policyId())
                .query(String.class)
                .optional();
    }
}
