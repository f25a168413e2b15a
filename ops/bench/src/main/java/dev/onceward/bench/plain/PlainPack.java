package dev.onceward.bench.plain;

import static java.util.Objects.requireNonNull;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.WhereEngineRuns;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.CreateOrderHandler;
import dev.onceward.orders.Order;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The orders pack's own statement behind a plain {@link Handler}. It is loaded into the real jars. */
@AutoConfiguration
public class PlainPack {
    public static final CommandType<CreateOrder, Order> TYPE =
            CommandType.of("plain-order", "/plain-orders", CreateOrder.class, Order.class);

    private record OneAtATime(CreateOrderHandler orders) implements Handler<CreateOrder, Order> {

        @Override
        public CommandType<CreateOrder, Order> type() {
            return TYPE;
        }

        @Override
        public Outcome<Order> handle(Command<CreateOrder> command) {
            return requireNonNull(orders.handle(List.of(command)).get(command.id()));
        }
    }

    @Bean
    CommandType<CreateOrder, Order> plainOrderType() {
        return TYPE;
    }

    @Bean
    @WhereEngineRuns
    Handler<CreateOrder, Order> plainOrderHandler(CreateOrderHandler orders) {
        return new OneAtATime(orders);
    }
}
