package dev.onceward.orders;

import dev.onceward.handler.Caller;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Shows an order to the callers of its tenant. */
@RestController
class OrderController {
    record Heading(String customerId, OffsetDateTime createdAt) {}

    private final JdbcClient jdbc;

    OrderController(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @GetMapping("/orders/{orderId}")
    Order order(Caller caller, @PathVariable UUID orderId) {
        Heading heading = jdbc.sql("select customer_id, created_at from orders where id = ? and tenant = ?")
                .params(orderId, caller.tenant())
                .query(Heading.class)
                .optional()
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such order."));
        return new Order(
                orderId,
                heading.customerId(),
                items(orderId),
                heading.createdAt().toInstant());
    }

    private List<Item> items(UUID orderId) {
        return jdbc.sql("select sku, quantity from order_items where order_id = ? order by line")
                .param(orderId)
                .query(Item.class)
                .list();
    }
}
