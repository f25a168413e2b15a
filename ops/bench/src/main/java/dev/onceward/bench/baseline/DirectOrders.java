package dev.onceward.bench.baseline;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.onceward.orders.CreateOrderHandler;
import java.util.concurrent.CompletableFuture;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Direct: claims the key, writes the order and stores the result in one transaction inside the request. */
record DirectOrders(JdbcClient jdbc, TransactionTemplate transactions, CreateOrderHandler handler)
        implements OrderStore {

    @Override
    public CompletableFuture<Reply> place(OrderRequest request) {
        return completedFuture(transactions.execute(transaction -> claim(request) ? run(request) : replay(request)));
    }

    private boolean claim(OrderRequest request) {
        return jdbc.sql("insert into direct_keys values (?, ?, ?, ?, ?) on conflict do nothing")
                        .params(request.scope())
                        .param(request.fingerprint())
                        .update()
                == 1;
    }

    private Reply run(OrderRequest request) {
        byte[] result = OrderRequest.write(handler, request.caller(), request.key(), request.order());
        jdbc.sql("update direct_keys set result = ? where (key, tenant, subject, type) = (?, ?, ?, ?)")
                .param(result)
                .params(request.scope())
                .update();
        return Reply.created(result);
    }

    private Reply replay(OrderRequest request) {
        return jdbc.sql("select fingerprint, result from direct_keys where (key, tenant, subject, type) = (?, ?, ?, ?)")
                .params(request.scope())
                .query((row, number) -> Reply.toRetry(request, row.getBytes("fingerprint"), row.getBytes("result")))
                .single();
    }
}
