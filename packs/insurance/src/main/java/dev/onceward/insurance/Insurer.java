package dev.onceward.insurance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.onceward.handler.Evidence;
import dev.onceward.handler.Report;
import dev.onceward.handler.Text;
import dev.onceward.handler.WhereEngineRuns;
import jakarta.validation.constraints.PositiveOrZero;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The insurer's HTTP API. Whatever is not plainly a success, a refusal or a request that never left is unknown. */
@WhereEngineRuns
final class Insurer implements AutoCloseable {
    private static final int MAX_RESPONSE_LENGTH = 64 * 1024;
    private static final int MAX_CONNECTIONS = 2_000;
    private static final String CONNECTED = "onceward.connected";

    record Quote(@Text String quoteNumber, @PositiveOrZero long premium) {}

    record Policy(@Text String policyNumber) {}

    record Payment(@Text String transactionId) {}

    private final JsonMapper json = JsonMapper.builder()
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();
    private final String base;
    private final CloseableHttpClient http = HttpClients.custom()
            // A client's own retry would repeat a call whose outcome is unknown.
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            // Else a GET offers an upgrade to TLS, which proxies such as Envoy answer with 403.
            .setDefaultRequestConfig(
                    RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
            // This step comes after the connection and its TLS handshake, and before the first byte of the request.
            .addExecInterceptorAfter(ChainElement.CONNECT.name(), "connected", (request, scope, chain) -> {
                scope.clientContext.setAttribute(CONNECTED, true);
                return chain.proceed(request, scope);
            })
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    // Set high, so that the handlers' concurrency setting limits the calls, and not this pool.
                    .setMaxConnTotal(MAX_CONNECTIONS)
                    .setMaxConnPerRoute(MAX_CONNECTIONS)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            // Together these two stay below the handler's default time limit of 10 s.
                            .setConnectTimeout(2, SECONDS)
                            .setSocketTimeout(7, SECONDS)
                            // A request that fails on a stale pooled connection would put its command in doubt.
                            .setValidateAfterInactivity(100, MILLISECONDS)
                            .build())
                    .build())
            .build();

    Insurer(InsuranceSettings settings) {
        base = StringUtils.trimTrailingCharacter(settings.providerUrl().toString(), '/');
    }

    /** Reads what a call needs, then calls. If the read fails, nothing was sent, so the report is "never received". */
    static <A> Report<A> withFound(Supplier<Optional<String>> read, Function<String, Report<A>> call) {
        String found;
        try {
            found = read.get().orElseThrow();
        } catch (DataAccessException e) {
            return Report.neverReceived(e.toString());
        }
        return call.apply(found);
    }

    Report<Quote> quote(UUID reference, String nationalId, StartQuote.Branch branch) {
        var request = post("/quotes", Map.of("reference", reference, "nationalId", nationalId, "branch", branch));
        return call(request, Quote.class, "quoteNumber");
    }

    Report<Policy> issue(UUID reference, String quoteNumber) {
        return call(
                post("/policies", Map.of("reference", reference, "quoteNumber", quoteNumber)),
                Policy.class,
                "policyNumber");
    }

    Report<Payment> charge(UUID reference, String policyNumber, long amount) {
        var request = post("/payments", Map.of("reference", reference, "policyNumber", policyNumber, "amount", amount));
        request.setHeader("Idempotency-Key", reference);
        return call(request, Payment.class, "transactionId");
    }

    Report<Policy> findPolicy(UUID reference) {
        try {
            return send(
                    new HttpGet(base + "/policies/" + reference),
                    HttpClientContext.create(),
                    (status, body) -> status == 404
                            ? Report.neverReceived("The insurer knows no policy with this reference")
                            : read(status, body, Policy.class, "policyNumber"));
        } catch (IOException e) {
            // A failed look-up does not tell whether the insurer received the original call.
            return Report.unknown(e.toString());
        }
    }

    @Override
    public void close() throws IOException {
        http.close();
    }

    private <A> Report<A> call(HttpPost request, Class<A> answer, String idMember) {
        var context = HttpClientContext.create();
        try {
            return send(
                    request,
                    context,
                    (status, body) ->
                            status == 402 || status == 422 ? refusal(body) : read(status, body, answer, idMember));
        } catch (IOException e) {
            return context.getAttribute(CONNECTED) == null
                    ? Report.neverReceived(e.toString())
                    : Report.unknown(e.toString());
        }
    }

    // A malformed body throws, and the engine treats an exception as an unknown outcome.
    private <A> Report<A> read(int status, String body, Class<A> answer, String idMember) {
        return switch (status) {
            case 200, 201 -> {
                JsonNode tree = json.readTree(body);
                yield Report.done(
                        json.treeToValue(tree, answer),
                        new Evidence(Integer.toString(status), text(tree, idMember), body));
            }
            case 202 -> Report.stillWorking();
            default -> Report.unknown("The insurer answered " + status);
        };
    }

    private <A> Report<A> refusal(String body) {
        JsonNode tree = json.readTree(body);
        return Report.refused(
                "The insurer refused.",
                new Evidence(text(tree, "code"), tree.path("transactionId").asString(null), body));
    }

    private static String text(JsonNode tree, String member) {
        Assert.state(tree.hasNonNull(member), () -> "The insurer's answer has no " + member);
        return tree.path(member).asString();
    }

    private HttpPost post(String path, Map<String, Object> body) {
        var request = new HttpPost(base + path);
        request.setEntity(new StringEntity(json.writeValueAsString(body), ContentType.APPLICATION_JSON));
        return request;
    }

    private <A> Report<A> send(
            ClassicHttpRequest request, HttpClientContext context, BiFunction<Integer, String, Report<A>> reader)
            throws IOException {
        return http.execute(
                request,
                context,
                response -> reader.apply(
                        response.getCode(),
                        response.getEntity() == null
                                ? ""
                                : EntityUtils.toString(response.getEntity(), UTF_8, MAX_RESPONSE_LENGTH)));
    }
}
