package com.example.shop;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.UUID;

record RecordPayment(@NotNull UUID order, @Positive long cents) {
    static final CommandType<RecordPayment, OrderView> TYPE =
            CommandType.internal("record-payment", RecordPayment.class, OrderView.class);
}
