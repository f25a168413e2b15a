package com.example.shop;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import java.util.UUID;

record ExpireOrder(@NotNull UUID order) {
    static final CommandType<ExpireOrder, OrderView> TYPE =
            CommandType.internal("expire-order", ExpireOrder.class, OrderView.class);
}
