package dev.onceward.orders;

import dev.onceward.handler.CommandType;
import dev.onceward.handler.Text;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;

/** The request of {@code POST /orders}. */
public record CreateOrder(
        @Text String customerId,
        @NotNull @Size(min = 1, max = 1_000) List<@NotNull @Valid Item> items) {

    public static final CommandType<CreateOrder, Order> TYPE =
            CommandType.of("create-order", "/orders", CreateOrder.class, Order.class);
}
