package com.example.shop;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Commands;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Every instance of the shop runs it. They make the same keys, so they need no lock. */
@Component
record ExpiryJob(JdbcClient jdbc, Commands commands) {
    // Plain SQL, because Hibernate would show one tenant only.
    private static final String OVERDUE =
            "select tenant, id from orders where state = 'PLACED' and created_at < now() - interval '1 day'";

    record Unpaid(String tenant, UUID id) {}

    @Scheduled(fixedDelayString = "10m")
    void expireUnpaidOrders() {
        List<Unpaid> overdue = jdbc.sql(OVERDUE).query(Unpaid.class).list();
        for (Unpaid order : overdue) {
            var caller = new Caller(order.tenant(), "expiry-job");
            commands.submit(ExpireOrder.TYPE, caller, order.id().toString(), new ExpireOrder(order.id()));
        }
    }
}
