package com.example.wallet;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
record DebitHandler(JdbcClient jdbc) implements Handler<Debit, Balance> {
    @Override
    public CommandType<Debit, Balance> type() {
        return Debit.TYPE;
    }

    @Override
    public Outcome<Balance> handle(Command<Debit> command) {
        Debit debit = command.payload();
        return jdbc.sql("update wallets set cents = cents - ? where tenant = ? and id = ? and cents >= ? returning *")
                .params(debit.cents(), command.caller().tenant(), debit.wallet(), debit.cents())
                .query(Balance.class)
                .optional()
                .map(Outcome::succeeded)
                .orElseGet(() -> Outcome.rejected("insufficient-funds", "The balance does not cover this debit."));
    }
}
