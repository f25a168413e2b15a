package dev.onceward.bench.baseline;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.CreateOrderHandler;
import dev.onceward.schema.Ending;
import dev.onceward.schema.Ids;
import java.time.Instant;
import java.util.List;

/** A request that {@link BaselineFront} has authenticated and validated. */
record OrderRequest(Caller caller, String key, byte[] fingerprint, byte[] body, CreateOrder order) {

    /** The key, the tenant, the subject and the type. */
    List<Object> scope() {
        return List.of(key, caller.tenant(), caller.subject(), CreateOrder.TYPE.name());
    }

    /** Writes an order with the pack's own handler, in the transaction that is open, and returns the result. */
    static byte[] write(CreateOrderHandler handler, Caller caller, String key, CreateOrder order) {
        var command = new Command<>(Ids.next(), caller, key, Instant.now(), 1, order);
        return Ending.of(requireNonNull(handler.handle(List.of(command)).get(command.id())))
                .body();
    }
}
