package com.example.shop;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

record OrderView(
        UUID id,
        OrderEntity.OrderState state,
        long totalCents,
        long paidCents,
        long refundedCents,
        String deliveryAddress,
        @Nullable String note) {}
