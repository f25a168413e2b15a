package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.fixture.Requests.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RefusedException;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.orders.CreateOrder;
import dev.onceward.orders.Item;
import dev.onceward.orders.Order;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Behaviour;
import dev.onceward.systemtests.pack.Probe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClientTest {
    private static final RemoteType<CreateOrder, Order> ORDERS =
            new RemoteType<>("create-order", "/orders", CreateOrder.class, Order.class);
    private static final RemoteType<Probe, Probe> PROBES =
            new RemoteType<>("probe", "/probes", Probe.class, Probe.class);
    private static final RemoteType<Probe, Probe> UNHANDLED =
            new RemoteType<>("unhandled-probe", "/unhandled-probes", Probe.class, Probe.class);
    private static final String TOKEN = Servers.STACK.issuer().token("acme", "alice");

    @AutoClose
    private static final Site SITE = new Site();

    private static final Service API = SITE.api(SITE.launch);
    private static final Service PROCESSOR = SITE.processor(SITE.launch);

    private final OncewardClient client = OncewardClient.of(API.awaitReady().address(), () -> TOKEN);
    private final String key = " \"odd\" key\\&" + newKey();

    @Test
    void tenThousandCallsThroughALossyProxyGiveTenThousandOrders() throws InterruptedException {
        PROCESSOR.awaitReady();
        var random = new Random(1);
        var drops = new AtomicInteger();
        var underWay = new Semaphore(1_000);
        List<CompletableFuture<Result<Order>>> calls = new ArrayList<>();
        try (var proxy = new FaultProxy(Ports.address(API.port()))) {
            proxy.dropWhen(() -> random.nextInt(3) == 0 && drops.incrementAndGet() > 0);
            OncewardClient lossy = OncewardClient.of(ApiClient.onLoopback(proxy.port()), () -> TOKEN)
                    .withPatience(Duration.ofMinutes(4));
            for (int i = 0; i < 10_000; i++) {
                underWay.acquire();
                calls.add(lossy.submitAsync(ORDERS, new CreateOrder("lossy-" + i, List.of(new Item("A1", 1))))
                        .whenComplete((result, failure) -> underWay.release()));
            }
            assertThat(calls).extracting(CompletableFuture::join).allMatch(Result.Succeeded.class::isInstance);
        }
        assertThat(drops).hasValueGreaterThan(10_000);
        assertThat(SITE.database.count("select count(*) from orders where customer_id like 'lossy-%'"))
                .isEqualTo(10_000);
        assertThat(SITE.database.count(
                        "select count(distinct customer_id) from orders where customer_id like 'lossy-%'"))
                .isEqualTo(10_000);
    }

    @Test
    void anOutcomeIsTheSameHoweverItIsAskedFor() {
        var probe = new Probe(Behaviour.SUCCEED, "note");
        Result<Probe> submitted = client.submit(PROBES, key, probe);
        assertThat(submitted)
                .isInstanceOfSatisfying(
                        Result.Succeeded.class,
                        succeeded -> assertThat(succeeded.result()).isEqualTo(probe));
        assertThat(List.of(
                        client.submit(PROBES, key, probe),
                        client.await(PROBES, key),
                        client.lookUp(PROBES, key),
                        client.cancel(PROBES, key)))
                .containsOnly(submitted);
        assertThat(client.submit(PROBES, new Probe(Behaviour.REJECT, "")))
                .isInstanceOfSatisfying(
                        Result.Rejected.class,
                        rejected -> assertThat(rejected.code()).isEqualTo("told-to"));
    }

    @Test
    void anUnfinishedCommandIsStillUnknownAndCanBeCancelled() {
        assertThat(client.withPatience(Duration.ofSeconds(1)).submit(UNHANDLED, key, new Probe(Behaviour.SUCCEED, "")))
                .isInstanceOfSatisfying(
                        Result.StillUnknown.class,
                        unknown -> assertThat(List.of(unknown.key(), unknown.lastSeen()))
                                .containsExactly(key, "pending"));
        assertThat(client.cancel(UNHANDLED, key))
                .isInstanceOfSatisfying(
                        Result.Rejected.class,
                        rejected -> assertThat(rejected.code()).isEqualTo("cancelled"));
    }

    @Test
    void aRequestThatIsWrongThrows() {
        client.submit(PROBES, key, new Probe(Behaviour.SUCCEED, "one"));
        assertThatThrownBy(() -> client.submit(PROBES, key, new Probe(Behaviour.SUCCEED, "other")))
                .hasMessageStartingWith("409 key-reused");
        assertThatThrownBy(() -> client.submit(ORDERS, new CreateOrder("c", List.of())))
                .hasMessageStartingWith("400 body-invalid: /items");
        assertThatThrownBy(() -> client.lookUp(ORDERS, key))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith("404 command-not-found");
    }
}
