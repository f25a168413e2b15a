package com.example.shop;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.stereotype.Component;

@Component
record ExpireOrderHandler(OrderRepository orders) implements Handler<ExpireOrder, OrderView> {
    @Override
    public CommandType<ExpireOrder, OrderView> type() {
        return ExpireOrder.TYPE;
    }

    @Override
    public Outcome<OrderView> handle(Command<ExpireOrder> command) {
        OrderEntity order = orders.findById(command.payload().order()).orElseThrow();
        // A payment may have come since the job looked.
        order.expireIfUnpaid();
        return Outcome.succeeded(order.view());
    }
}
