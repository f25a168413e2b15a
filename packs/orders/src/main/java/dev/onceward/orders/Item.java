package dev.onceward.orders;

import dev.onceward.handler.Text;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;

/** One line of an order. */
public record Item(@Text String sku, @Min(1) @Max(1_000_000) int quantity) {}
