package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.onceward.handler.Caller;
import dev.onceward.testkit.EmbeddedServers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.ContextConfiguration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The whole way: HTTP, Spring Security, PostgreSQL, Kafka and the handlers. Its subclasses share one running shop. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@ContextConfiguration(initializers = EmbeddedServers.class)
abstract class OverHttp {
    static final String SALES = EmbeddedServers.token(new Caller("acme", "sam"), Map.of("roles", List.of("SALES")));
    static final String SUPPORT = EmbeddedServers.token(new Caller("acme", "sue"), Map.of("roles", List.of("SUPPORT")));

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int status, String location, JsonNode body) {
        String id() {
            return body.get("id").asString();
        }
    }

    @Autowired
    JdbcClient jdbc;

    @LocalServerPort
    private int port;

    @Value("${shop.webhook-secret}")
    private String secret;

    Reply get(String path, String token) {
        return send("GET", path, "", "Authorization", "Bearer " + token);
    }

    /** Sends the same request again for as long as the answer is 202, as a client does. */
    Reply write(String method, String path, String token, String key, String body) {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(60))
                .until(
                        () -> send(method, path, body, "Authorization", "Bearer " + token, "Idempotency-Key", key),
                        reply -> reply.status() != 202);
    }

    Reply refund(String order, String token, String key, long cents) {
        return write("POST", "/v1/orders/" + order + "/refunds", token, key, "{\"cents\":" + cents + "}");
    }

    String placeOrder(String token, String address) {
        Reply placed = write(
                "POST",
                "/v1/orders",
                token,
                newKey(),
                "{\"total_cents\":500,\"delivery_address\":\"" + address + "\"}");
        assertThat(placed.status()).as("%s", placed).isEqualTo(201);
        return placed.id();
    }

    String paidOrder() {
        String order = placeOrder(SALES, "1 Mill Lane");
        pay("acme", order, SALES);
        return order;
    }

    void pay(String tenant, String order, String readersToken) {
        assertThat(sendEvent(paymentEvent(newKey(), tenant, order)).status()).isEqualTo(204);
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> get("/v1/orders/" + order, readersToken)
                                .body()
                                .path("paid_cents")
                                .asLong(0)
                        > 0);
    }

    static String paymentEvent(String id, String tenant, String order) {
        return "{\"id\":\"%s\",\"merchant\":\"%s\",\"order_id\":\"%s\",\"cents\":500}".formatted(id, tenant, order);
    }

    Reply sendEvent(String event) {
        return send("POST", "/webhooks/payments", event, "Payment-Signature", signatureOf(event));
    }

    String signatureOf(String event) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(event.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    Reply send(String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(Duration.ofSeconds(60))
                .header("Content-Type", "application/json");
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(
                response.statusCode(),
                response.headers().firstValue("Location").orElse(""),
                JsonMapper.shared().readTree(response.body()));
    }

    static <T> List<T> allAtOnce(int count, IntFunction<T> work) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<CompletableFuture<T>> running = IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> work.apply(i), threads))
                    .toList();
            return running.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    static String newKey() {
        return UUID.randomUUID().toString();
    }
}
