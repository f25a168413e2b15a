package dev.onceward.systemtests.adopting.till;

import dev.onceward.api.CommandResponse;
import dev.onceward.api.IdempotencyKey;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import dev.onceward.handler.Ticket;
import dev.onceward.systemtests.adopting.till.Sale.Sold;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Each way in which a controller may submit. */
@RestController
class TillController {
    private static final Duration WAIT = Duration.ofSeconds(20);

    @RestControllerAdvice
    static class CatchAll {
        @ExceptionHandler
        ResponseEntity<String> any(Exception failure) {
            return ResponseEntity.internalServerError().body(failure.toString());
        }
    }

    private final Commands commands;
    private final EntityManager entities;

    TillController(Commands commands, EntityManager entities) {
        this.commands = commands;
        this.entities = entities;
    }

    @PostMapping("/sales")
    CommandResponse<Sold> sell(Caller caller, @IdempotencyKey String key, @RequestBody Sale sale) {
        takeTheSessionsConnection();
        return CommandResponse.of(commands.submit(Sale.TYPE, caller, key, sale))
                .waitingUpTo(WAIT)
                .created(sold -> ServletUriComponentsBuilder.fromCurrentRequest()
                        .path("/{id}")
                        .build(sold.saleId()));
    }

    @PatchMapping("/sales")
    CommandResponse<Sold> patch(Caller caller, @IdempotencyKey String key, @RequestBody Sale sale) {
        return CommandResponse.of(commands.submit(Sale.TYPE, caller, key, sale))
                .waitingUpTo(WAIT)
                .rejectedAs(rejection -> new ArithmeticException(rejection.code()))
                .noContent();
    }

    @PostMapping("/unhandled-sales")
    CommandResponse<Sold> leave(Caller caller, @IdempotencyKey String key, @RequestBody Sale sale) {
        Ticket<Sold> ticket = commands.submit(Sale.UNHANDLED, caller, key, sale);
        takeTheSessionsConnection();
        return CommandResponse.of(ticket).waitingUpTo(WAIT);
    }

    /** It also writes a row of its own, and may end its process on either side of the commit. */
    @PostMapping("/joined-sales")
    @ResponseStatus(HttpStatus.CREATED)
    @Transactional
    CommandResponse<Sold> join(
            Caller caller,
            @IdempotencyKey String key,
            @RequestBody Sale sale,
            @RequestHeader(defaultValue = "") String halt) {
        Ticket<Sold> ticket = commands.submit(Sale.TYPE, caller, key, sale);
        if (ticket.isNew()) {
            entities.createNativeQuery("insert into note values (gen_random_uuid(), ?)")
                    .setParameter(1, "own row of " + key)
                    .executeUpdate();
        }
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                haltIf(halt.equals("before"));
            }

            @Override
            public void afterCommit() {
                haltIf(halt.equals("after"));
            }
        });
        return CommandResponse.of(ticket).waitingUpTo(WAIT);
    }

    private void takeTheSessionsConnection() {
        entities.find(Till.SaleRow.class, UUID.randomUUID());
    }

    private static void haltIf(boolean told) {
        if (told) {
            Runtime.getRuntime().halt(1);
        }
    }
}
