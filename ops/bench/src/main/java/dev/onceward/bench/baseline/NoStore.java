package dev.onceward.bench.baseline;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.orders.Item;
import dev.onceward.orders.Order;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.Ids;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The HTTP floor: it stores nothing, and gives every request the same answer, of the usual size. */
final class NoStore implements OrderStore {
    static final byte[] ANY_ORDER = Json.write(new Order(
            Ids.next(),
            "c-42",
            List.of(new Item("A1", 2), new Item("B7", 1)),
            Instant.parse("2027-01-01T08:00:00.123456Z")));

    @Override
    public CompletableFuture<Reply> place(OrderRequest request) {
        return completedFuture(Reply.created(ANY_ORDER));
    }
}
