package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.UUID;

@Entity
@Table(name = "refunds")
class RefundEntity extends TenantEntity {
    private UUID orderId;
    private long cents;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    RefundEntity() {}

    RefundEntity(UUID orderId, long cents) {
        this.orderId = orderId;
        this.cents = cents;
    }

    Refunded view() {
        return new Refunded(id, orderId, cents);
    }
}
