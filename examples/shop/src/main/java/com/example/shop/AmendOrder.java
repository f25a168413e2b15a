package com.example.shop;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is null stays as it is. The Jackson annotations read the commands that the last release stored. */
@JsonIgnoreProperties("giftWrap")
record AmendOrder(
        @NotNull UUID order,
        @JsonAlias("address") @Nullable String deliveryAddress,
        @Nullable String note) {
    static final CommandType<AmendOrder, OrderView> TYPE =
            CommandType.internal("amend-order", AmendOrder.class, OrderView.class);
}
