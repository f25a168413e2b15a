package com.example.shop;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.stereotype.Component;

@Component
record RecordPaymentHandler(OrderRepository orders) implements Handler<RecordPayment, OrderView> {
    @Override
    public CommandType<RecordPayment, OrderView> type() {
        return RecordPayment.TYPE;
    }

    @Override
    public Outcome<OrderView> handle(Command<RecordPayment> command) {
        // Nobody would read a rejection. A throw ends with the command parked, where an operator sees it.
        OrderEntity order = orders.findById(command.payload().order()).orElseThrow();
        order.pay(command.payload().cents());
        return Outcome.succeeded(order.view());
    }
}
