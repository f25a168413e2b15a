package dev.onceward.testkit.example;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Evidence;
import dev.onceward.handler.ExternalHandler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Provider;
import dev.onceward.handler.Report;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
record ChargeHandler(Bank bank) implements ExternalHandler<Charge, Bank.Booking, Receipt> {
    @Override
    public CommandType<Charge, Receipt> type() {
        return Charge.TYPE;
    }

    @Override
    public Provider<Bank.Booking> provider() {
        return Provider.answering(Bank.Booking.class).deduplicatingFor(Duration.ofHours(24));
    }

    @Override
    public Report<Bank.Booking> call(Command<Charge> command) {
        Bank.Booking booking = bank.charge(command.id(), command.payload().cents());
        return Report.done(booking, new Evidence("booked", booking.number(), booking.toString()));
    }

    @Override
    public Outcome<Receipt> settle(Command<Charge> command, Outcome<Bank.Booking> outcome) {
        return outcome.map(booking -> new Receipt(booking.number()));
    }
}
