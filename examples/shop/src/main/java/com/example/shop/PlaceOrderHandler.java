package com.example.shop;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.stereotype.Component;

@Component
record PlaceOrderHandler(OrderRepository orders) implements Handler<PlaceOrder, OrderView> {
    @Override
    public CommandType<PlaceOrder, OrderView> type() {
        return PlaceOrder.TYPE;
    }

    @Override
    public Outcome<OrderView> handle(Command<PlaceOrder> command) {
        var order = new OrderEntity(
                command.payload().totalCents(), command.payload().deliveryAddress());
        return Outcome.succeeded(orders.save(order).view());
    }
}
