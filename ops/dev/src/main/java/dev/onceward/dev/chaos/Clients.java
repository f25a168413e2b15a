package dev.onceward.dev.chaos;

import static dev.onceward.dev.chaos.History.CALLERS;

import dev.onceward.client.OncewardClient;
import dev.onceward.client.RefusedException;
import dev.onceward.client.RemoteType;
import dev.onceward.client.Result;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Patience;
import dev.onceward.runtime.background.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Most orders go through the Java client. The rest use bare HTTP, for what that client would never do. */
final class Clients implements AutoCloseable {
    /** Marks an API's insert for the fault proxy: only request bodies have this space before the colon. */
    static final String IN_A_REQUEST = "\"items\" :";

    private static final RemoteType<JsonNode, JsonNode> ORDERS =
            new RemoteType<>("create-order", "/orders", JsonNode.class, JsonNode.class);

    private static final int CLIENTS = 200;

    private static final int ORDERS_PER_JOURNEY = 50;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

    private final History history;
    private final long seed;
    private final List<List<ApiClient>> callers;
    private final List<List<OncewardClient>> javaClients;
    private final Semaphore allowed = new Semaphore(0);
    private final AtomicInteger started = new AtomicInteger();
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS, Threads.named("client"));
    private int allowedSoFar;

    Clients(Rig rig, History history, long seed) {
        this.history = history;
        this.seed = seed;
        List<URI> apis = rig.apiProxies.stream()
                .map(proxy -> ApiClient.onLoopback(proxy.port()))
                .toList();
        List<String> tokens = IntStream.range(0, CALLERS)
                .mapToObj(number -> history.keyOf(number).caller())
                .map(caller -> rig.issuer.token(caller.tenant(), caller.subject()))
                .toList();
        callers = tokens.stream()
                .map(token -> apis.stream().map(api -> ApiClient.of(api, token)).toList())
                .toList();
        javaClients = tokens.stream()
                .map(token -> apis.stream()
                        .map(api -> OncewardClient.of(api, () -> token, ApiClient.HTTP)
                                .withPatience(Duration.ofSeconds(2)))
                        .toList())
                .toList();
        for (int i = 0; i < CLIENTS; i++) {
            threads.submit(this::work);
        }
    }

    /** Submits again with the same key for as long as the outcome is unknown, as an application would. */
    static <P, R> Result<R> insist(
            Supplier<OncewardClient> client, RemoteType<P, R> type, String key, P payload, Predicate<UUID> givesUpOn) {
        Result<R> result = client.get().submit(type, key, payload);
        while (result instanceof Result.StillUnknown<R> unknown
                && unknown.id().filter(givesUpOn).isEmpty()) {
            Patience.pause(RETRY_PAUSE);
            result = client.get().submit(type, key, payload);
        }
        return result;
    }

    /** Lets the clients go on until they have started this many orders. */
    void allow(int total) {
        allowed.release(total - allowedSoFar);
        allowedSoFar = total;
    }

    int started() {
        return started.get();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private boolean work() throws InterruptedException {
        while (true) {
            allowed.acquire();
            try {
                new Order(started.getAndIncrement()).place();
            } catch (RefusedException e) {
                history.onlyPromisedAnswers.check(false, e::toString);
            }
            history.clientIsDone();
        }
    }

    private final class Order {
        private final int number;
        private final SplittableRandom random;

        private final String key;

        Order(int number) {
            this.number = number;
            random = new SplittableRandom(seed * 1_000_003 + number);
            key = history.keyOf(number).key();
        }

        void place() {
            if (number % ORDERS_PER_JOURNEY == 0) {
                new Journey(number, key, history, this::javaClient).make();
            }
            int habit = random.nextInt(100);
            if (habit < 10) {
                // This client never retries or polls, so the services must finish its command on their own.
                post();
            } else if (habit < 15) {
                poll(post().location());
            } else if (habit < 25) {
                CompletableFuture<Reply> twin = as(number).waiting(2).postAsync("/orders", key, body(1));
                submit();
                twin.handle((reply, failure) -> Optional.ofNullable(reply))
                        .join()
                        .ifPresent(this::note);
            } else {
                submit().ifPresent(id -> misbehaveSometimes(id, habit));
            }
        }

        private Optional<UUID> submit() {
            Result<JsonNode> result =
                    insist(this::javaClient, ORDERS, key, JsonMapper.shared().readTree(body(1)), id -> false);
            history.onlyPromisedAnswers.check(result instanceof Result.Succeeded, result::toString);
            if (!(result instanceof Result.Succeeded<JsonNode> succeeded)) {
                return Optional.empty();
            }
            history.acknowledged(number, succeeded.id());
            history.gotResult(number, succeeded.result().toString());
            return Optional.of(succeeded.id());
        }

        private OncewardClient javaClient() {
            return javaClients.get(number % CALLERS).get(random.nextInt(2));
        }

        private void misbehaveSometimes(UUID placed, int habit) {
            if (habit < 27) {
                Reply reply = answered(() -> as(number).postAsync("/orders", key, body(2)));
                history.otherBodyRefused.check(reply.status() == 409 || history.wasForgotten(number), reply::toString);
            } else if (habit < 29) {
                Reply reply = answered(
                        () -> as(number + random.nextInt(1, CALLERS)).send("GET", "/commands/" + placed, null));
                history.callersApart.check(reply.status() == 404, reply::toString);
            } else if (habit < 32) {
                post();
            }
        }

        private Reply post() {
            Reply reply = answered(() -> as(number).postAsync("/orders", key, body(1)));
            note(reply);
            return reply;
        }

        private void poll(String location) {
            while (!location.isEmpty()) {
                Reply reply = answered(() -> as(number).waiting(2).send("GET", location, null));
                history.onlyPromisedAnswers.check(
                        reply.status() == 200 || history.wasForgotten(number), reply::toString);
                if (reply.status() != 200) {
                    return;
                }
                if (!reply.text("/final").equals("false")) {
                    history.gotResult(number, reply.json().path("result").toString());
                    return;
                }
            }
        }

        private void note(Reply reply) {
            boolean accepted = reply.status() >= 200 && reply.status() <= 202;
            history.onlyPromisedAnswers.check(accepted || reply.status() == 503, reply::toString);
            if (accepted) {
                history.acknowledged(number, reply.commandId());
            }
            if (accepted && reply.status() != 202) {
                history.gotResult(number, reply.body());
            }
        }

        private Reply answered(Supplier<CompletableFuture<Reply>> request) {
            while (true) {
                Optional<Reply> reply = request.get()
                        .handle((answer, failure) -> Optional.ofNullable(answer))
                        .join();
                if (reply.isPresent() && reply.get().status() != 503) {
                    return reply.get();
                }
                Patience.pause(RETRY_PAUSE);
            }
        }

        private ApiClient as(int caller) {
            return callers.get(caller % CALLERS).get(random.nextInt(2));
        }

        private String body(int quantity) {
            return "{\"customerId\":\"" + number + "\"," + IN_A_REQUEST + "[{\"sku\":\"A1\",\"quantity\":" + quantity
                    + "}]}";
        }
    }
}
