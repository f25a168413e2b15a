package dev.onceward.bench.application;

import dev.onceward.api.CommandResponse;
import dev.onceward.api.IdempotencyKey;
import dev.onceward.bench.plain.PlainPack;
import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Order;
import java.net.URI;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The application's own endpoints for the two types that also have a route of Onceward's. */
@RestController
public final class PlacingController {
    public static final String PATH = "/own/orders";
    public static final String PLAIN_PATH = "/own/plain-orders";

    private final Commands commands;

    PlacingController(Commands commands) {
        this.commands = commands;
    }

    @PostMapping(PATH)
    CommandResponse<Order> place(Caller caller, @IdempotencyKey String key, @RequestBody CreateOrder body) {
        return CommandResponse.of(commands.submit(CreateOrder.TYPE, caller, key, body))
                .created(PlacingController::location);
    }

    @PostMapping(PLAIN_PATH)
    CommandResponse<Order> placePlain(Caller caller, @IdempotencyKey String key, @RequestBody CreateOrder body) {
        return CommandResponse.of(commands.submit(PlainPack.TYPE, caller, key, body))
                .created(PlacingController::location);
    }

    private static URI location(Order order) {
        return URI.create("/orders/" + order.orderId());
    }
}
