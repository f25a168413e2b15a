package dev.onceward.bench.load;

import static java.util.Objects.requireNonNull;

import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Item;
import dev.onceward.runtime.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the clients send.
 *
 * @param items how many the body holds
 * @param tokens used in turn
 * @param keys used in turn, or for {@link Manner#LOOK_UP} the ids; with none, each request gets a random UUID
 * @param spoiled sent in place of one body in a hundred, and not waited for
 */
public record Work(
        Manner manner,
        String path,
        String body,
        int items,
        List<String> tokens,
        List<String> keys,
        @Nullable String spoiled) {

    public static final CreateOrder ORDER = new CreateOrder("c-42", List.of(new Item("A1", 2), new Item("B7", 1)));

    /** New orders, each waited for. */
    public static Work of(CreateOrder order, String token) {
        return new Work(
                Manner.WAIT,
                requireNonNull(CreateOrder.TYPE.path()),
                Json.MAPPER.writeValueAsString(order),
                order.items().size(),
                List.of(token),
                List.of(),
                null);
    }

    public Work in(Manner other) {
        return new Work(other, path, body, items, tokens, keys, spoiled);
    }

    public Work posting(String otherPath, String otherBody) {
        return new Work(manner, otherPath, otherBody, items, tokens, keys, spoiled);
    }

    public Work withTokens(List<String> others) {
        return new Work(manner, path, body, items, others, keys, spoiled);
    }

    public Work withKeys(List<String> others) {
        return new Work(manner, path, body, items, tokens, others, spoiled);
    }

    public Work spoiledBy(String badBody) {
        return new Work(manner, path, body, items, tokens, keys, badBody);
    }

    /** That many clients, each of which starts its next request when the last is done. */
    public LoadClients by(int clients) {
        return by(clients, Long.MAX_VALUE);
    }

    public LoadClients by(int clients, long maxRequests) {
        return (port, time) -> new Load(this, Schedule.backToBack(time, maxRequests)).run(port, clients);
    }

    /** Requests that arrive at a fixed rate, whatever the answers. A wait for a free connection counts as latency. */
    public LoadClients arriving(double perSecond, int connections) {
        return (port, time) -> new Load(this, Schedule.atRate(time, perSecond)).run(port, connections);
    }
}
