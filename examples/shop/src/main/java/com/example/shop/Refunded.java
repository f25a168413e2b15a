package com.example.shop;

import java.util.UUID;

record Refunded(UUID id, UUID orderId, long cents) {}
