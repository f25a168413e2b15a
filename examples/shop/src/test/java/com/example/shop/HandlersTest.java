package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Caller;
import dev.onceward.handler.CommandType;
import dev.onceward.testkit.OncewardTest;
import dev.onceward.testkit.TestEngine;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

@OncewardTest
class HandlersTest {
    @Autowired
    TestEngine engine;

    @Autowired
    JdbcClient jdbc;

    @Autowired
    ExpiryJob job;

    @Test
    void noCrashRefundsTwice() {
        engine.crashAtEveryStep(
                () -> engine.submit(Refund.TYPE, new Refund(paidOrder(500), 200)),
                refund -> assertThat(refundsOf(refund.result().orderId())).containsExactly(200L));
    }

    @Test
    void noMoreIsRefundedThanWasPaid() {
        UUID order = paidOrder(500);
        assertThat(engine.run(Refund.TYPE, new Refund(order, 400))).hasSucceeded();
        assertThat(engine.run(Refund.TYPE, new Refund(order, 101))).isRejectedWith("refund-too-large");
        assertThat(refundsOf(order)).containsExactly(400L);
    }

    @Test
    void aPaymentForAnUnknownOrderEndsUpWithAnOperator() {
        var payment = engine.run(RecordPayment.TYPE, new RecordPayment(UUID.randomUUID(), 500));
        assertThat(payment.advance(Duration.ofDays(1))).isParked();
    }

    @Test
    void theJobExpiresAnOrderOnceHoweverOftenItRuns() {
        UUID order = overdueOrder();
        job.expireUnpaidOrders();
        job.expireUnpaidOrders();

        assertThat(engine.unfinished(ExpireOrder.TYPE)).hasSize(1);
        var expiry =
                engine.find(ExpireOrder.TYPE, new Caller(TestEngine.CALLER.tenant(), "expiry-job"), order.toString());
        assertThat(expiry.deliver().result().state()).isEqualTo(OrderEntity.OrderState.EXPIRED);
    }

    @Test
    void anOrderThatIsPaidAfterTheJobHasLookedStaysPaid() {
        UUID order = overdueOrder();
        job.expireUnpaidOrders();
        engine.run(RecordPayment.TYPE, new RecordPayment(order, 500));

        assertThat(engine.unfinished(ExpireOrder.TYPE))
                .extracting(expiry -> expiry.deliver().result().state())
                .containsExactly(OrderEntity.OrderState.PAID);
    }

    @Test
    void aCommandOfTheLastReleaseStillRunsAndCanBeRetried() {
        record Earlier(UUID order, String address, boolean giftWrap) {}
        var earlier = CommandType.internal("amend-order", Earlier.class, OrderView.class);
        UUID order = paidOrder(500);
        var stored = engine.submit(TestEngine.CALLER, "move", earlier, new Earlier(order, "2 High Street", false));

        var retry =
                engine.submit(TestEngine.CALLER, "move", AmendOrder.TYPE, new AmendOrder(order, "2 High Street", null));
        assertThat(retry.id()).isEqualTo(stored.id());
        assertThat(retry.deliver().result().deliveryAddress()).isEqualTo("2 High Street");
    }

    private UUID placedOrder(long cents) {
        return engine.run(PlaceOrder.TYPE, new PlaceOrder(cents, "1 Mill Lane"))
                .result()
                .id();
    }

    private UUID paidOrder(long cents) {
        return engine.run(RecordPayment.TYPE, new RecordPayment(placedOrder(cents), cents))
                .result()
                .id();
    }

    private UUID overdueOrder() {
        UUID order = placedOrder(500);
        jdbc.sql("update orders set created_at = now() - interval '2 days' where id = ?")
                .param(order)
                .update();
        return order;
    }

    private List<Long> refundsOf(UUID order) {
        return jdbc.sql("select cents from refunds where order_id = ?")
                .param(order)
                .query(Long.class)
                .list();
    }
}
