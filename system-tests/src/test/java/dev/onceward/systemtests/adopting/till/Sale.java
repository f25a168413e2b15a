package dev.onceward.systemtests.adopting.till;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotBlank;
import java.util.UUID;

/** Its text says what its handler does. */
public record Sale(@NotBlank String saleText) {
    public static final CommandType<Sale, Sold> TYPE = CommandType.internal("sale", Sale.class, Sold.class);

    /** The same, with a route of ours. */
    public static final CommandType<Sale, Sold> ROUTED =
            CommandType.of("routed-sale", "/routed-sales", Sale.class, Sold.class);

    /** No handler takes it, so it stays pending. */
    public static final CommandType<Sale, Sold> UNHANDLED =
            CommandType.internal("unhandled-sale", Sale.class, Sold.class);

    public record Sold(UUID saleId, String saleText) {}
}
