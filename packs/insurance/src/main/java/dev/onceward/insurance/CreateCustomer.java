package dev.onceward.insurance;

import dev.onceward.handler.CommandType;
import dev.onceward.handler.Text;
import java.util.UUID;

/** Registers a customer, once for each national id. */
public record CreateCustomer(@Text String name, @Text String nationalId) {
    public static final CommandType<CreateCustomer, Result> TYPE =
            CommandType.of("create-customer", "/customers", CreateCustomer.class, Result.class);

    public record Result(UUID customerId) {}
}
