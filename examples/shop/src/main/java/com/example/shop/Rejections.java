package com.example.shop;

import dev.onceward.handler.Outcome;

/** Those that several handlers share. */
final class Rejections {

    private Rejections() {}

    static <R> Outcome<R> orderNotFound() {
        return Outcome.rejected("order-not-found", "There is no such order.").withStatus(404);
    }
}
