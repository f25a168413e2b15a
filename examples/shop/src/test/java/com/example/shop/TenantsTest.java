package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TenantsTest extends OverHttp {
    private static final int CLIENTS = 300;

    record Row(String tenant, String createdBy, String changedBy) {}

    // There are far more requests than the pool's 10 connections, and open-in-view gives each a session.
    @Test
    void everyRowHasItsCallersTenantAndNameUnderLoad() {
        List<String> orders = allAtOnce(CLIENTS, i -> placeOrder(token(i, "seller", "SALES"), "1 Mill Lane"));
        for (int i = 0; i < CLIENTS; i++) {
            assertThat(row("orders", orders.get(i))).isEqualTo(new Row(tenant(i), "seller-" + i, "seller-" + i));
        }

        List<Reply> refunds = allAtOnce(CLIENTS, i -> {
            String agent = token(i, "agent", "SUPPORT");
            pay(tenant(i), orders.get(i), agent);
            return refund(orders.get(i), agent, "the-same-key", 100);
        });
        assertThat(refunds).extracting(Reply::status).containsOnly(201);
        for (int i = 0; i < CLIENTS; i++) {
            assertThat(row("orders", orders.get(i))).isEqualTo(new Row(tenant(i), "seller-" + i, "agent-" + i));
            assertThat(row("refunds", refunds.get(i).id())).isEqualTo(new Row(tenant(i), "agent-" + i, "agent-" + i));
        }
    }

    @Test
    void anotherTenantsOrderDoesNotExist() {
        String order = paidOrder();
        String stranger = EmbeddedServers.token(new Caller("globex", "sue"), Map.of("roles", List.of("SUPPORT")));

        assertThat(get("/v1/orders/" + order, stranger).status()).isEqualTo(404);
        Reply refund = refund(order, stranger, newKey(), 100);
        assertThat(refund.status()).isEqualTo(404);
        assertThat(refund.body().get("code").asString()).isEqualTo("order-not-found");
    }

    private static String tenant(int client) {
        return client % 2 == 0 ? "acme" : "globex";
    }

    private static String token(int client, String job, String role) {
        return EmbeddedServers.token(new Caller(tenant(client), job + "-" + client), Map.of("roles", List.of(role)));
    }

    private Row row(String table, String id) {
        return jdbc.sql("select tenant, created_by, changed_by from " + table + " where id = ?::uuid")
                .param(id)
                .query(Row.class)
                .single();
    }
}
