package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EndpointsTest extends OverHttp {

    @Test
    void aHundredRacingRetriesMakeOneRefundAndGetOneAnswer() {
        String order = paidOrder();
        String key = newKey();

        List<Reply> replies = allAtOnce(100, i -> refund(order, SUPPORT, key, 2));

        Reply first = replies.get(0);
        assertThat(replies).containsOnly(new Reply(201, "/v1/refunds/" + first.id(), first.body()));
        assertThat(first.body().get("order_id").asString()).isEqualTo(order);
        assertThat(get(first.location(), SUPPORT).body()).isEqualTo(first.body());
        assertThat(refundsOf(order)).containsExactly(2L);
    }

    @Test
    void differentRefundsThatRaceNeverTakeMoreThanWasPaid() {
        String order = paidOrder();

        List<Reply> replies = allAtOnce(3, i -> refund(order, SUPPORT, newKey(), 200));

        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(201, 201, 409);
        assertThat(refundsOf(order)).containsExactly(200L, 200L);
    }

    @Test
    void aRefundThatIsTooLargeSaysWhatIsLeft() {
        Reply reply = refund(paidOrder(), SUPPORT, newKey(), 501);

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.body().get("code").asString()).isEqualTo("refund-too-large");
        assertThat(reply.body().get("state").asString()).isEqualTo("rejected");
        assertThat(reply.body().get("refundable_cents").asLong()).isEqualTo(500);
    }

    @Test
    void aKeyIsForOneOrderOnly() {
        String key = newKey();
        refund(paidOrder(), SUPPORT, key, 100);
        String other = paidOrder();

        assertThat(refund(other, SUPPORT, key, 100).body().get("code").asString())
                .isEqualTo("key-reused");
        assertThat(refundsOf(other)).isEmpty();
    }

    @Test
    void aRefundNeedsATokenTheRoleAKeyAndAValidBody() {
        String order = paidOrder();
        String path = "/v1/orders/" + order + "/refunds";
        String key = newKey();

        assertThat(refund(order, "forged", key, 100).status()).isEqualTo(401);
        assertThat(refund(order, SALES, key, 100).status()).isEqualTo(403);
        assertThat(refund(order, SUPPORT, key, -100).status()).isEqualTo(400);
        Reply keyless = send("POST", path, "{\"cents\":100}", "Authorization", "Bearer " + SUPPORT);
        assertThat(keyless.body().get("code").asString()).isEqualTo("key-missing");

        assertThat(Stream.of(SALES, SUPPORT))
                .map(token ->
                        get("/commands/by-key?type=refund&key=" + key, token).status())
                .containsOnly(404);
    }

    @Test
    void aClientThatDoesNotWaitGets202AndCanFollowTheCommand() {
        String path = "/v1/orders/" + paidOrder() + "/refunds";
        Reply accepted = send(
                "POST",
                path,
                "{\"cents\":100}",
                "Authorization",
                "Bearer " + SUPPORT,
                "Idempotency-Key",
                newKey(),
                "Prefer",
                "wait=0");
        assertThat(accepted.status()).isEqualTo(202);

        Reply status = send("GET", accepted.location(), "", "Authorization", "Bearer " + SUPPORT, "Prefer", "wait=25");
        assertThat(status.body().get("result").propertyNames()).containsExactly("id", "orderId", "cents");
    }

    @Test
    void aLateRetryOfAPatchDoesNotUndoANewerOne() {
        String path = "/v1/orders/" + placeOrder(SALES, "1 Mill Lane");
        String key = newKey();
        String move = "{\"delivery_address\":\"2 High Street\",\"note\":\"Ring twice\"}";
        Reply first = write("PATCH", path, SALES, key, move);
        write("PATCH", path, SUPPORT, newKey(), "{\"delivery_address\":\"3 Quay Road\"}");

        assertThat(first.status()).isEqualTo(200);
        assertThat(write("PATCH", path, SALES, key, move)).isEqualTo(first);
        JsonNode order = get(path, SALES).body();
        assertThat(order.get("delivery_address").asString()).isEqualTo("3 Quay Road");
        assertThat(order.get("note").asString()).isEqualTo("Ring twice");
    }

    @Test
    void anEventThatIsSentTwiceIsPaidOnce() {
        String order = placeOrder(SALES, "1 Mill Lane");
        String event = paymentEvent("evt_" + newKey(), "acme", order);

        assertThat(sendEvent(event).status()).isEqualTo(204);
        assertThat(sendEvent(event).status()).isEqualTo(204);

        awaitPayments();
        assertThat(get("/v1/orders/" + order, SALES).body().get("paid_cents").asLong())
                .isEqualTo(500);
    }

    @Test
    void anEventWithAnotherEventsSignatureIsRefused() {
        String order = placeOrder(SALES, "1 Mill Lane");
        String signature = signatureOf(paymentEvent("evt_1", "acme", order));

        Reply reply = send(
                "POST", "/webhooks/payments", paymentEvent("evt_2", "acme", order), "Payment-Signature", signature);

        assertThat(reply.status()).isEqualTo(403);
        awaitPayments();
        assertThat(get("/v1/orders/" + order, SALES).body().get("paid_cents").asLong())
                .isZero();
    }

    private void awaitPayments() {
        String provider = EmbeddedServers.token(new Caller("acme", "payment-provider"));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> get("/commands?state=pending", provider)
                        .body()
                        .get("items")
                        .isEmpty());
    }

    private List<Long> refundsOf(String order) {
        return jdbc.sql("select cents from refunds where order_id = ?::uuid")
                .param(order)
                .query(Long.class)
                .list();
    }
}
