package com.example.shop;

import dev.onceward.api.CommandResponse;
import dev.onceward.api.IdempotencyKey;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Positive;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RefundController {
    record Amount(@Positive long cents) {}

    private final Commands commands;
    private final RefundRepository refunds;

    RefundController(Commands commands, RefundRepository refunds) {
        this.commands = commands;
        this.refunds = refunds;
    }

    @PostMapping("/v1/orders/{id}/refunds")
    @PreAuthorize("hasRole('SUPPORT')")
    @ResponseStatus(HttpStatus.CREATED)
    CommandResponse<Refunded> refund(
            Caller caller, @IdempotencyKey String key, @PathVariable UUID id, @Valid @RequestBody Amount body) {
        return CommandResponse.of(commands.submit(Refund.TYPE, caller, key, new Refund(id, body.cents())))
                .waitingUpTo(Duration.ofSeconds(10))
                .created(refunded -> URI.create("/v1/refunds/" + refunded.id()));
    }

    @GetMapping("/v1/refunds/{id}")
    ResponseEntity<Refunded> getRefund(@PathVariable UUID id) {
        return ResponseEntity.of(refunds.findById(id).map(RefundEntity::view));
    }
}
