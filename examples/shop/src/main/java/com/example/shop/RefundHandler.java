package com.example.shop;

import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import org.springframework.stereotype.Component;

@Component
record RefundHandler(OrderRepository orders, RefundRepository refunds) implements Handler<Refund, Refunded> {
    @Override
    public CommandType<Refund, Refunded> type() {
        return Refund.TYPE;
    }

    @Override
    public Outcome<Refunded> handle(Command<Refund> command) {
        Refund refund = command.payload();
        OrderEntity order = orders.findById(refund.order()).orElse(null);
        if (order == null) {
            return Rejections.orderNotFound();
        }
        if (refund.cents() > order.refundableCents()) {
            return Outcome.rejected("refund-too-large", "That is more than is left to refund.")
                    .withStatus(409)
                    .with("refundable_cents", order.refundableCents());
        }
        return Outcome.succeeded(refunds.save(order.refund(refund.cents())).view());
    }
}
