package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "orders")
class OrderEntity extends TenantEntity {
    enum OrderState {
        PLACED,
        PAID,
        EXPIRED
    }

    @Enumerated(EnumType.STRING)
    private OrderState state = OrderState.PLACED;

    private long totalCents;
    private long paidCents;
    private long refundedCents;
    private String deliveryAddress;
    private @Nullable String note;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    OrderEntity() {}

    OrderEntity(long totalCents, String deliveryAddress) {
        this.totalCents = totalCents;
        this.deliveryAddress = deliveryAddress;
    }

    void amend(@Nullable String newAddress, @Nullable String newNote) {
        deliveryAddress = newAddress == null ? deliveryAddress : newAddress;
        note = newNote == null ? note : newNote;
    }

    void pay(long cents) {
        paidCents += cents;
        state = OrderState.PAID;
    }

    void expireIfUnpaid() {
        if (state == OrderState.PLACED) {
            state = OrderState.EXPIRED;
        }
    }

    long refundableCents() {
        return paidCents - refundedCents;
    }

    RefundEntity refund(long cents) {
        refundedCents += cents;
        return new RefundEntity(id, cents);
    }

    OrderView view() {
        return new OrderView(id, state, totalCents, paidCents, refundedCents, deliveryAddress, note);
    }
}
