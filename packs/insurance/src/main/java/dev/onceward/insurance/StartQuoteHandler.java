package dev.onceward.insurance;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import dev.onceward.handler.WhereEngineRuns;
import dev.onceward.insurance.Insurer.Quote;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The insurer neither deduplicates quotes nor offers a look-up, so a lost reply waits for an operator. */
@WhereEngineRuns
record StartQuoteHandler(JdbcClient jdbc, Insurer insurer)
        implements ExternalHandler<StartQuote, Quote, StartQuote.Result> {

    @Override
    public CommandType<StartQuote, StartQuote.Result> type() {
        return StartQuote.TYPE;
    }

    @Override
    public Provider<Quote> provider() {
        return Provider.answering(Quote.class);
    }

    @Override
    public Optional<Outcome<StartQuote.Result>> prepare(Command<StartQuote> command) {
        return nationalId(command).isPresent()
                ? Optional.empty()
                : Optional.of(Outcome.rejected("customer-not-found", "There is no such customer."));
    }

    @Override
    public Report<Quote> call(Command<StartQuote> command) {
        return Insurer.withFound(
                () -> nationalId(command),
                id -> insurer.quote(command.id(), id, command.payload().branch()));
    }

    @Override
    public Outcome<StartQuote.Result> settle(Command<StartQuote> command, Outcome<Quote> outcome) {
        StartQuote request = command.payload();
        return outcome.map(quote -> jdbc.sql("""
                        insert into quotes (tenant, customer_id, command_id, branch, quote_number, premium)
                        values (?, ?, ?, ?, ?, ?)
                        returning id as quote_id, premium""")
                .params(
                        command.caller().tenant(),
                        request.customerId(),
                        command.id(),
                        request.branch().word())
                .params(quote.quoteNumber(), quote.premium())
                .query(StartQuote.Result.class)
                .single());
    }

    private Optional<String> nationalId(Command<StartQuote> command) {
        return jdbc.sql("select national_id from customers where tenant = ? and id = ?")
                .params(command.caller().tenant(), command.payload().customerId())
                .query(String.class)
                .optional();
    }
}
