package com.example.shop;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.stereotype.Component;

@Component
record AmendOrderHandler(OrderRepository orders) implements Handler<AmendOrder, OrderView> {
    @Override
    public CommandType<AmendOrder, OrderView> type() {
        return AmendOrder.TYPE;
    }

    @Override
    public Outcome<OrderView> handle(Command<AmendOrder> command) {
        AmendOrder change = command.payload();
        OrderEntity order = orders.findById(change.order()).orElse(null);
        if (order == null) {
            return Rejections.orderNotFound();
        }
        order.amend(change.deliveryAddress(), change.note());
        return Outcome.succeeded(order.view());
    }
}
