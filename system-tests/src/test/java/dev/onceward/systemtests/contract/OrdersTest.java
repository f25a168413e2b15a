package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.systemtests.fixture.Site;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrdersTest extends Contract {

    @Test
    void anOrderIsShownToItsTenantAlone() {
        Reply placed = waiting.post("/orders", key, order(2).replace("c-42", "İş'); -- 中😀"));
        String path = "/orders/" + placed.text("/orderId");
        assertThat(placed.text("/customerId")).isEqualTo("İş'); -- 中😀");
        assertThat(Site.client(API, "acme", "bob").get(path).json()).isEqualTo(placed.json());
        assertProblem(Site.client(API, "rival", "alice").get(path), 404, "not-found");
        assertProblem(client.get("/orders/nonsense"), 404, "not-found");
        assertProblem(client.with("Authorization", null).get(path), 401, "unauthenticated");
    }

    @Test
    void anOrderHoldsUpToAThousandItemsWithARowForEach() {
        IntFunction<String> withItems = count -> IntStream.range(0, count)
                .mapToObj(i -> "{\"sku\":\"" + "s".repeat(128) + "\",\"quantity\":" + (1_000_000 - i) + "}")
                .collect(Collectors.joining(",", "{\"customerId\":\"c\",\"items\":[", "]}"));
        assertProblem(client.post("/orders", key, withItems.apply(1_001)), 400, "body-invalid");
        Reply placed = waiting.post("/orders", key, withItems.apply(1_000));
        assertThat(placed.json().get("items")).hasSize(1_000);
        assertThat(client.post("/orders", key, withItems.apply(1_000)).body()).isEqualTo(placed.body());
        assertThat(client.get("/orders/" + placed.text("/orderId")).json()).isEqualTo(placed.json());
        assertThat(SITE.database.count(
                        "select count(*) from order_items where order_id::text = ?", placed.text("/orderId")))
                .isEqualTo(1_000);
    }
}
