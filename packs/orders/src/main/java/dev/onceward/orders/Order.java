package dev.onceward.orders;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** An order that has been placed. */
public record Order(UUID orderId, String customerId, List<Item> items, Instant createdAt) {}
