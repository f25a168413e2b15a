package com.example.wallet;

import dev.onceward.handler.CommandType;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.UUID;

record Debit(@NotNull UUID wallet, @Positive long cents) {
    static final CommandType<Debit, Balance> TYPE = CommandType.of("debit", "/debits", Debit.class, Balance.class);
}
