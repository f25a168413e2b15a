package com.example.wallet;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.UUID;

/** The first deposit opens a wallet. */
record Deposit(
        @NotNull UUID wallet, @Positive @Max(100_000_000) long cents) {
    static final CommandType<Deposit, Balance> TYPE =
            CommandType.of("deposit", "/deposits", Deposit.class, Balance.class);
}
