package dev.onceward.bench.application;

import static java.util.Objects.requireNonNull;

import dev.onceward.bench.load.Submitters;
import dev.onceward.bench.load.Tally;
import dev.onceward.bench.load.Work;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import dev.onceward.handler.Ticket;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Order;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Runs a whole spell of {@link Submitters} for one request, so that no order pays for HTTP. */
@RestController
final class SubmittersController {
    private final Commands commands;
    private final TransactionTemplate transactions;

    SubmittersController(Commands commands, TransactionTemplate transactions) {
        this.commands = commands;
        this.transactions = transactions;
    }

    @PostMapping(Submitters.PATH)
    Tally run(
            Caller caller,
            @RequestParam int threads,
            @RequestParam boolean inTransaction,
            @RequestParam Duration time) {
        TransactionOperations around = inTransaction ? transactions : TransactionOperations.withoutTransaction();
        Supplier<Ticket<Order>> submit = () -> requireNonNull(around.execute(status ->
                commands.submit(CreateOrder.TYPE, caller, UUID.randomUUID().toString(), Work.ORDER)));
        return new SubmittingSpell(submit).run(threads, time);
    }
}
