package dev.onceward.insurance;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.UUID;

/** Charges an amount, in minor units, for a policy. */
public record CollectPayment(
        @NotNull UUID policyId, @Positive long amount) {
    public static final CommandType<CollectPayment, Result> TYPE =
            CommandType.of("collect-payment", "/payments", CollectPayment.class, Result.class);

    public record Result(UUID paymentId, String transactionId) {}
}
