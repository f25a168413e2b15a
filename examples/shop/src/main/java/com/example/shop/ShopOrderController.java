package com.example.shop;

import dev.onceward.api.CommandResponse;
import dev.onceward.api.IdempotencyKey;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ShopOrderController {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    record Changes(
            @Size(min = 1, max = 200) @Nullable String deliveryAddress,
            @Size(max = 500) @Nullable String note) {}

    private final Commands commands;
    private final OrderRepository orders;

    ShopOrderController(Commands commands, OrderRepository orders) {
        this.commands = commands;
        this.orders = orders;
    }

    @PostMapping("/v1/orders")
    @PreAuthorize("hasRole('SALES')")
    @ResponseStatus(HttpStatus.CREATED)
    CommandResponse<OrderView> place(Caller caller, @IdempotencyKey String key, @Valid @RequestBody PlaceOrder order) {
        return CommandResponse.of(commands.submit(PlaceOrder.TYPE, caller, key, order))
                .waitingUpTo(PATIENCE)
                .created(placed -> URI.create("/v1/orders/" + placed.id()));
    }

    @PatchMapping("/v1/orders/{id}")
    @PreAuthorize("hasAnyRole('SALES', 'SUPPORT')")
    CommandResponse<OrderView> amend(
            Caller caller, @IdempotencyKey String key, @PathVariable UUID id, @Valid @RequestBody Changes body) {
        var change = new AmendOrder(id, body.deliveryAddress(), body.note());
        return CommandResponse.of(commands.submit(AmendOrder.TYPE, caller, key, change))
                .waitingUpTo(PATIENCE);
    }

    @GetMapping("/v1/orders/{id}")
    ResponseEntity<OrderView> getOrder(@PathVariable UUID id) {
        return ResponseEntity.of(orders.findById(id).map(OrderEntity::view));
    }
}
