package dev.onceward.testkit.example;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.Positive;

record Charge(@Positive long cents) {
    static final CommandType<Charge, Receipt> TYPE = CommandType.of("charge", "/charges", Charge.class, Receipt.class);
}
