package com.example.wallet;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
record DepositHandler(JdbcClient jdbc) implements Handler<Deposit, Balance> {
    @Override
    public CommandType<Deposit, Balance> type() {
        return Deposit.TYPE;
    }

    @Override
    public Outcome<Balance> handle(Command<Deposit> command) {
        return Outcome.succeeded(jdbc.sql("""
                        insert into wallets (tenant, id, cents) values (?, ?, ?)
                        on conflict (tenant, id) do update set cents = wallets.cents + excluded.cents
                        returning cents""")
                .params(
                        command.caller().tenant(),
                        command.payload().wallet(),
                        command.payload().cents())
                .query(Balance.class)
                .single());
    }
}
