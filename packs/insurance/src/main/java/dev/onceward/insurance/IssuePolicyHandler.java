package dev.onceward.insurance;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import dev.onceward.handler.WhereEngineRuns;
import dev.onceward.insurance.Insurer.Policy;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The insurer does not deduplicate policies, so after a lost reply the policy is looked up by its reference. */
@WhereEngineRuns
record IssuePolicyHandler(JdbcClient jdbc, Insurer insurer, InsuranceSettings settings)
        implements ExternalHandler<IssuePolicy, Policy, IssuePolicy.Result> {

    @Override
    public CommandType<IssuePolicy, IssuePolicy.Result> type() {
        return IssuePolicy.TYPE;
    }

    @Override
    public Provider<Policy> provider() {
        Provider<Policy> provider = Provider.answering(Policy.class).withLookUps();
        Duration settlingTime = settings.policySettlingTime();
        return settlingTime == null ? provider : provider.settlingWithin(settlingTime);
    }

    @Override
    public Optional<Outcome<IssuePolicy.Result>> prepare(Command<IssuePolicy> command) {
        if (quoteNumber(command).isEmpty()) {
            return Optional.of(Outcome.rejected("quote-not-found", "There is no such quote."));
        }
        int reserved = jdbc.sql(
                        "insert into quote_reservations (quote_id, command_id) values (?, ?) on conflict do nothing")
                .params(command.payload().quoteId(), command.id())
                .update();
        return reserved == 1
                ? Optional.empty()
                : Optional.of(Outcome.rejected("quote-taken", "This quote has a policy, or is getting one."));
    }

    @Override
    public Report<Policy> call(Command<IssuePolicy> command) {
        return Insurer.withFound(() -> quoteNumber(command), number -> insurer.issue(command.id(), number));
    }

    @Override
    public Report<Policy> lookUp(Command<IssuePolicy> command) {
        return insurer.findPolicy(command.id());
    }

    @Override
    public Outcome<IssuePolicy.Result> settle(Command<IssuePolicy> command, Outcome<Policy> outcome) {
        UUID quoteId = command.payload().quoteId();
        if (outcome instanceof Outcome.Rejected) {
            jdbc.sql("delete from quote_reservations where quote_id = ? and command_id = ?")
                    .params(quoteId, command.id())
                    .update();
        }
        return outcome.map(policy -> jdbc.sql("""
                        insert into policies (tenant, quote_id, command_id, policy_number) values (?, ?, ?, ?)
                        returning id as policy_id, policy_number""")
                .params(command.caller().tenant(), quoteId, command.id(), policy.policyNumber())
                .query(IssuePolicy.Result.class)
                .single());
    }

    private Optional<String> quoteNumber(Command<IssuePolicy> command) {
        return jdbc.sql("select quote_number from quotes where tenant = ? and id = ?")
                .params(command.caller().tenant(), command.payload().quoteId())
                .query(String.class)
                .optional();
    }
}
