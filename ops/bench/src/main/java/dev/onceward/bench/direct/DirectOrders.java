package dev.onceward.bench.direct;

import static java.util.Objects.requireNonNull;

import dev.onceward.api.http.Answer;
import dev.onceward.api.http.Refusal;
import dev.onceward.handler.Command;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.CreateOrderHandler;
import dev.onceward.schema.Ending;
import dev.onceward.schema.Ids;
import dev.onceward.schema.ScopedKey;
import dev.onceward.schema.json.Fingerprint;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Claims the key, writes the order with the pack's own handler, and stores the result: three statements and a commit. */
record DirectOrders(JdbcClient jdbc, TransactionTemplate transactions, CreateOrderHandler handler) {

    DirectOrders(JdbcClient jdbc, TransactionTemplate transactions) {
        this(jdbc, transactions, new CreateOrderHandler(jdbc));
    }

    Answer place(ScopedKey key, Fingerprint fingerprint, CreateOrder order) {
        List<Object> scope =
                List.of(key.key(), key.caller().tenant(), key.caller().subject(), key.type());
        return requireNonNull(transactions.execute(transaction -> {
            int claimed = jdbc.sql("insert into direct_keys values (?, ?, ?, ?, ?) on conflict do nothing")
                    .params(scope)
                    .param(fingerprint.digest())
                    .update();
            if (claimed == 0) {
                return replay(scope, fingerprint);
            }
            var command = new Command<>(Ids.next(), key.caller(), key.key(), Instant.now(), 1, order);
            byte[] result = Ending.of(
                            requireNonNull(handler.handle(List.of(command)).get(command.id())))
                    .body();
            jdbc.sql("update direct_keys set result = ? where (key, tenant, subject, type) = (?, ?, ?, ?)")
                    .param(result)
                    .params(scope)
                    .update();
            return Answer.json(201, result);
        }));
    }

    private Answer replay(List<Object> scope, Fingerprint fingerprint) {
        return jdbc.sql("select fingerprint, result from direct_keys where (key, tenant, subject, type) = (?, ?, ?, ?)")
                .params(scope)
                .query((row, number) -> Arrays.equals(row.getBytes("fingerprint"), fingerprint.digest())
                        ? Answer.json(200, row.getBytes("result"))
                        : Refusal.keyReused().answer())
                .single();
    }
}
