package dev.onceward.orders;

import dev.onceward.handler.CommandType;
import dev.onceward.handler.Migrations;
import dev.onceward.handler.WhereApiRuns;
import dev.onceward.handler.WhereEngineRuns;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Adds the orders pack to whichever service has it on its class path. */
@AutoConfiguration
public class OrdersAutoConfiguration {

    @Bean
    CommandType<CreateOrder, Order> createOrderType() {
        return CreateOrder.TYPE;
    }

    @Bean
    Migrations ordersMigrations() {
        return new Migrations("orders", "classpath:dev/onceward/orders/migrations");
    }

    @Bean
    @WhereEngineRuns
    CreateOrderHandler createOrderHandler(JdbcClient jdbc) {
        return new CreateOrderHandler(jdbc);
    }

    @Bean
    @WhereApiRuns
    OrderController orderController(JdbcClient jdbc) {
        return new OrderController(jdbc);
    }
}
