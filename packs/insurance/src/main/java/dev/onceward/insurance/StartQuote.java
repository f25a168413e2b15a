package dev.onceward.insurance;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import java.util.Locale;
import java.util.UUID;

/** Asks the insurer for a price. Each branch is a command of its own, with its own key. */
public record StartQuote(@NotNull UUID customerId, @NotNull Branch branch) {
    public static final CommandType<StartQuote, Result> TYPE =
            CommandType.of("start-quote", "/quotes", StartQuote.class, Result.class);

    public enum Branch {
        TRAFFIC,
        CASCO,
        DASK;

        @JsonValue
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Result(UUID quoteId, long premium) {}
}
