package dev.onceward.insurance;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.WhereEngineRuns;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Calls no external service, so a plain handler is enough. */
@WhereEngineRuns
record CreateCustomerHandler(JdbcClient jdbc) implements Handler<CreateCustomer, CreateCustomer.Result> {

    @Override
    public CommandType<CreateCustomer, CreateCustomer.Result> type() {
        return CreateCustomer.TYPE;
    }

    @Override
    public Outcome<CreateCustomer.Result> handle(Command<CreateCustomer> command) {
        return jdbc.sql(
                        "insert into customers (tenant, name, national_id) values (?, ?, ?) on conflict do nothing returning id")
                .params(
                        command.caller().tenant(),
                        command.payload().name(),
                        command.payload().nationalId().strip())
                .query(UUID.class)
                .optional()
                .map(id -> Outcome.succeeded(new CreateCustomer.Result(id)))
                .orElseGet(() -> Outcome.rejected("customer-exists", "A customer has this national id already."));
    }
}
