package com.example.shop;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;

record PlaceOrder(
        @Positive long totalCents,
        @NotBlank @Size(max = 200) String deliveryAddress) {
    static final CommandType<PlaceOrder, OrderView> TYPE =
            CommandType.internal("place-order", PlaceOrder.class, OrderView.class);
}
