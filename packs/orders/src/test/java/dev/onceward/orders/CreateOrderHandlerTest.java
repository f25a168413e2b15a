package dev.onceward.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.OncewardTest;
import dev.onceward.testkit.TestEngine;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.simple.JdbcClient;

@OncewardTest
class CreateOrderHandlerTest {
    private static final CreateOrder ORDER = new CreateOrder("c-42", List.of(new Item("A1", 2), new Item("A1", 3)));

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    JdbcClient jdbc;

    @Test
    void aBatchKeepsEachOrderWithItsOwnTenantAndItems() {
        var ours = engine.submit(CreateOrder.TYPE, ORDER);
        var theirs = engine.submit(
                new Caller("other", "s"),
                "their-key",
                CreateOrder.TYPE,
                new CreateOrder("{\"c\",\\}", List.of(new Item("NULL", 7))));
        engine.deliverTogether(ours, theirs, ours);
        assertThat(lines(ours.result().orderId())).containsExactly("test-tenant c-42 A1 2", "test-tenant c-42 A1 3");
        assertThat(lines(theirs.result().orderId())).containsExactly("other {\"c\",\\} NULL 7");
        assertThat(ours.result().createdAt()).isEqualTo(theirs.result().createdAt());
    }

    @Test
    void noCrashDoublesAnOrder() {
        var submitted = new AtomicInteger();
        engine.crashAtEveryStep(
                () -> engine.submit(
                        new Caller("crashing", "s"), "key-" + submitted.incrementAndGet(), CreateOrder.TYPE, ORDER),
                command -> {
                    assertThat(command).hasSucceeded();
                    assertThat(jdbc.sql("select count(*) from orders where tenant = 'crashing'")
                                    .query(Integer.class)
                                    .single())
                            .isEqualTo(submitted.get());
                });
    }

    private List<String> lines(UUID order) {
        return jdbc.sql(
                        "select concat_ws(' ', tenant, customer_id, sku, quantity) from orders join order_items on order_id = id where id = ? order by line")
                .param(order)
                .query(String.class)
                .list();
    }
}
