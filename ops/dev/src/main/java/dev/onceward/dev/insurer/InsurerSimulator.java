package dev.onceward.dev.insurer;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.HttpServers;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * An insurer on loopback. It acts on every request for a quote or a policy, repeated or not. It looks up policies by
 * their reference, and deduplicates payments by their {@code Idempotency-Key}.
 *
 * <p>{@code GET /simulator/ledger} shows its ledger. {@code POST /simulator/next/policies/act-and-drop-reply} tells it
 * what to do with the next request to a path.
 */
public final class InsurerSimulator implements AutoCloseable {
    public static final String SETTING = "onceward.insurance.provider-url";

    private static final Duration LAG = Duration.ofSeconds(3);
    // Longer than any caller waits.
    private static final Duration HANG = Duration.ofSeconds(30);
    // The window that CollectPaymentHandler declares.
    private static final Duration DEDUPLICATION = Duration.ofHours(24);
    private static final Map<String, String> NUMBER_MEMBERS =
            Map.of("/quotes", "quoteNumber", "/policies", "policyNumber", "/payments", "transactionId");
    private static final Pattern CONTROL = Pattern.compile("/simulator/next(/\\w+)/([\\w-]+)");

    private record Answer(int status, Object body, Instant at) {
        Answer(int status, Object body) {
            this(status, body, Instant.now());
        }
    }

    private final int port = Ports.free();
    private final Ledger ledger = new Ledger();
    private final Map<String, Answer> payments = new ConcurrentHashMap<>();
    private final Map<String, Queue<Mischief>> told = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Supplier<Mischief> habit = () -> Mischief.NONE;
    private volatile Duration latency = Duration.ZERO;
    private @Nullable HttpServer server;

    public InsurerSimulator() {
        comeBack();
    }

    public URI address() {
        return ApiClient.onLoopback(port);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Tells it what to do with the next requests to a path. */
    public void next(String path, Mischief... mischiefs) {
        told.computeIfAbsent(path, first -> new ConcurrentLinkedQueue<>()).addAll(List.of(mischiefs));
    }

    /** Tells it what to do with all others, and how long each takes. */
    public void usually(Supplier<Mischief> habit, Duration latency) {
        this.habit = habit;
        this.latency = latency;
    }

    /** Cuts its connections and refuses new ones. It forgets nothing. */
    public synchronized void goDown() {
        if (server != null) {
            server.stop(0);
            server = null;
        }
    }

    public synchronized void comeBack() {
        if (server == null) {
            server = HttpServers.start(Ports.address(port), threads, this::handle);
        }
    }

    @Override
    public void close() {
        goDown();
        threads.shutdownNow();
    }

    // Closing an exchange that has no answer drops its connection.
    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<Answer> answer = route(exchange, exchange.getRequestURI().getPath());
            if (answer.isPresent()) {
                byte[] body = JsonMapper.shared().writeValueAsBytes(answer.get().body());
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                exchange.sendResponseHeaders(answer.get().status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Optional<Answer> route(HttpExchange exchange, String path) {
        if (exchange.getRequestMethod().equals("GET")) {
            return Optional.of(path.equals("/simulator/ledger") ? new Answer(200, ledger.all()) : lookUp(path));
        }
        if (!NUMBER_MEMBERS.containsKey(path)) {
            return Optional.of(control(path));
        }
        String reference = JsonMapper.shared()
                .readTree(exchange.getRequestBody())
                .path("reference")
                .asString();
        ledger.noteRequest(reference);
        Mischief mischief = Optional.ofNullable(told.get(path)).map(Queue::poll).orElseGet(habit);
        Patience.pause(mischief == Mischief.HANG ? HANG : latency);
        if (!mischief.acts() && mischief != Mischief.REFUSE) {
            return Optional.of(new Answer(503, Map.of())).filter(answer -> mischief == Mischief.FAIL);
        }
        String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        Answer answer = path.equals("/payments") && key != null
                ? payments.compute(
                        key,
                        (same, first) ->
                                first != null && first.at().plus(DEDUPLICATION).isAfter(Instant.now())
                                        ? first
                                        : decide(path, reference, mischief))
                : decide(path, reference, mischief);
        return switch (mischief) {
            case NONE, REFUSE -> Optional.of(answer);
            case ACT_AND_FAIL -> Optional.of(new Answer(500, Map.of()));
            default -> Optional.empty();
        };
    }

    private Answer decide(String path, String reference, Mischief mischief) {
        String number = path.substring(1, 4).toUpperCase(Locale.ROOT) + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
        if (mischief == Mischief.REFUSE) {
            boolean isPayment = path.equals("/payments");
            return new Answer(
                    isPayment ? 402 : 422,
                    Map.of("code", isPayment ? "card-declined" : "risk-declined", "transactionId", number));
        }
        boolean lags = mischief == Mischief.ACT_AND_LAG_ON_LOOK_UPS || mischief == Mischief.ACT_SLOWLY_AND_DROP_REPLY;
        ledger.add(new Ledger.Entry(
                reference, path, number, mischief, Instant.now().plus(lags ? LAG : Duration.ZERO)));
        return new Answer(
                201,
                path.equals("/quotes")
                        ? Map.of("quoteNumber", number, "premium", 125_000)
                        : Map.of(NUMBER_MEMBERS.getOrDefault(path, ""), number));
    }

    private Answer lookUp(String path) {
        for (Ledger.Entry entry : ledger.entries(path.replaceFirst("^/policies/", ""))) {
            if (entry.path().equals("/policies") && !entry.shownFrom().isAfter(Instant.now())) {
                return new Answer(200, Map.of("policyNumber", entry.number()));
            }
            if (entry.mischief() == Mischief.ACT_SLOWLY_AND_DROP_REPLY) {
                return new Answer(202, Map.of());
            }
        }
        return new Answer(404, Map.of());
    }

    private Answer control(String path) {
        Matcher order = CONTROL.matcher(path);
        for (Mischief mischief : Mischief.values()) {
            if (order.matches()
                    && NUMBER_MEMBERS.containsKey(order.group(1))
                    && mischief.name().equalsIgnoreCase(order.group(2).replace('-', '_'))) {
                next(order.group(1), mischief);
                return new Answer(200, Map.of("next", mischief));
            }
        }
        return new Answer(404, Map.of("paths", NUMBER_MEMBERS.keySet(), "mischiefs", Mischief.values()));
    }
}
