package dev.onceward.bench.baseline;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.handler.Caller;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.CreateOrderHandler;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.Ids;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Textbook: an insert for each request, Kafka, and a transaction for each message. It is spared what a deployment would
 * add: both halves share a process, so a result reaches its request through memory, and there is no relay.
 */
final class TextbookOrders implements OrderStore, AutoCloseable {
    private static final String RECORD = """
            insert into textbook_commands (id, key, tenant, subject, type, fingerprint, request)
            values (?, ?, ?, ?, ?, ?, ?)
            on conflict do nothing
            """;
    private static final String FIND =
            "select fingerprint, result from textbook_commands where (key, tenant, subject, type) = (?, ?, ?, ?)";
    private static final String CLAIM =
            "select key, tenant, subject, request, result from textbook_commands where id = ? for update";

    record Stored(String key, String tenant, String subject, byte[] request, byte @Nullable [] result) {}

    private final Map<UUID, CompletableFuture<Reply>> waiting = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final CreateOrderHandler handler;
    private final TextbookTopic topic;

    TextbookOrders(JdbcClient jdbc, TransactionTemplate transactions, String bootstrapServers) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        handler = new CreateOrderHandler(jdbc);
        topic = new TextbookTopic(bootstrapServers, this::process);
    }

    @Override
    public CompletableFuture<Reply> place(OrderRequest request) {
        UUID id = Ids.next();
        int recorded = jdbc.sql(RECORD)
                .param(id)
                .params(request.scope())
                .param(request.fingerprint())
                .param(request.body())
                .update();
        if (recorded == 0) {
            return completedFuture(replay(request));
        }
        var reply = new CompletableFuture<Reply>();
        waiting.put(id, reply);
        topic.publish(id, request.body());
        return reply;
    }

    @Override
    public int runAtOnce(int requests) {
        topic.setWorkers(requests);
        // One connection for each request thread, and one for each Kafka worker.
        return 2 * requests;
    }

    @Override
    public void close() {
        topic.close();
    }

    private Reply replay(OrderRequest request) {
        return jdbc.sql(FIND)
                .params(request.scope())
                .query((row, number) -> row.getBytes("result") == null
                        ? new Reply(202, Json.write(Map.of("state", "pending")))
                        : Reply.toRetry(request, row.getBytes("fingerprint"), row.getBytes("result")))
                .single();
    }

    private void process(UUID id) {
        byte[] result = transactions.execute(transaction -> run(id));
        CompletableFuture<Reply> reply = waiting.remove(id);
        if (reply != null) {
            reply.complete(Reply.created(result));
        }
    }

    private byte[] run(UUID id) {
        Stored stored = jdbc.sql(CLAIM)
                .param(id)
                .query((row, number) -> new Stored(
                        row.getString(1), row.getString(2), row.getString(3), row.getBytes(4), row.getBytes(5)))
                .single();
        if (stored.result() != null) {
            return stored.result();
        }
        byte[] result = OrderRequest.write(
                handler,
                new Caller(stored.tenant(), stored.subject()),
                stored.key(),
                Json.MAPPER.readValue(stored.request(), CreateOrder.class));
        jdbc.sql("update textbook_commands set result = ? where id = ?")
                .params(result, id)
                .update();
        return result;
    }
}
