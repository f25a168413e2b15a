package com.example.shop;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.UUID;

record Refund(@NotNull UUID order, @Positive long cents) {
    static final CommandType<Refund, Refunded> TYPE = CommandType.internal("refund", Refund.class, Refunded.class);
}
