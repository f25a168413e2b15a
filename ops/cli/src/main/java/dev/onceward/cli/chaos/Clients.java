package dev.onceward.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Patience;
import dev.onceward.schema.background.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Clients that keep their part of the contract, in every way that it allows, and that try a few things it forbids. */
final class Clients implements AutoCloseable {
    static final String IN_EVERY_ORDER = "\"items\" :";

    private static final int CLIENTS = 200;
    private static final int CALLERS = 4;
    private static final int ORDERS_PER_JOURNEY = 50;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

    private final History history;
    private final long seed;
    private final List<List<ApiClient>> callers;
    private final Semaphore allowed = new Semaphore(0);
    private final AtomicInteger started = new AtomicInteger();
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS, Threads.named("client"));
    private int allowedSoFar;

    Clients(Rig rig, History history, long seed) {
        this.history = history;
        this.seed = seed;
        callers = IntStream.range(0, CALLERS)
                .mapToObj(caller -> rig.issuer.token(tenantOf(caller), "subject-" + caller / 2))
                .map(token -> rig.apiProxies.stream()
                        .map(proxy -> ApiClient.of(ApiClient.onLoopback(proxy.port()), token))
                        .toList())
                .toList();
        for (int i = 0; i < CLIENTS; i++) {
            threads.submit(this::work);
        }
    }

    static String tenantOf(int number) {
        return "tenant-" + number % 2;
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
            new Order(started.getAndIncrement()).place();
            history.clientIsDone();
        }
    }

    private final class Order {
        private final int number;
        private final SplittableRandom random;
        // All callers use the same keys.
        private final String key;

        Order(int number) {
            this.number = number;
            random = new SplittableRandom(seed * 1_000_003 + number);
            key = UUID.nameUUIDFromBytes((seed + "/" + number / CALLERS).getBytes(UTF_8))
                    .toString();
        }

        void place() {
            if (number % ORDERS_PER_JOURNEY == 0) {
                new Journey(
                                number,
                                history,
                                (path, body) ->
                                        answered(() -> as(number).waiting(2).postAsync(path, key, body)))
                        .make();
            }
            int habit = random.nextInt(100);
            if (habit < 10) {
                // It never comes back, so nothing but the record can finish its command.
                post(0, Set.of(200, 201, 202));
            } else if (habit < 15) {
                poll(post(0, Set.of(200, 201, 202)).location());
            } else if (habit < 25) {
                CompletableFuture<Reply> twin = as(number).waiting(2).postAsync("/orders", key, body(1));
                post(2, Set.of(200, 201));
                twin.handle((reply, failure) -> Optional.ofNullable(reply))
                        .join()
                        .ifPresent(this::note);
            } else {
                misbehaveSometimes(post(2, Set.of(200, 201)), habit);
            }
        }

        private void misbehaveSometimes(Reply placed, int habit) {
            if (habit < 27) {
                Reply reply = answered(() -> as(number).postAsync("/orders", key, body(2)));
                history.otherBodyRefused.check(reply.status() == 409, reply::toString);
            } else if (habit < 29) {
                Reply reply =
                        answered(() -> as(number + random.nextInt(1, CALLERS)).send("GET", placed.location(), null));
                history.callersApart.check(reply.status() == 404, reply::toString);
            } else if (habit < 32) {
                post(0, Set.of(200));
            }
        }

        private Reply post(int wait, Set<Integer> enough) {
            while (true) {
                Reply reply = answered(
                        () -> (wait == 0 ? as(number) : as(number).waiting(wait)).postAsync("/orders", key, body(1)));
                if (!note(reply) || enough.contains(reply.status())) {
                    return reply;
                }
            }
        }

        private void poll(String location) {
            while (!location.isEmpty()) {
                Reply reply = answered(() -> as(number).waiting(2).send("GET", location, null));
                history.onlyPromisedAnswers.check(reply.status() == 200, reply::toString);
                if (!reply.text("/final").equals("false")) {
                    history.gotResult(number, reply.json().path("result").toString());
                    return;
                }
            }
        }

        /** False for an answer that no retry would mend. */
        private boolean note(Reply reply) {
            boolean accepted = reply.status() >= 200 && reply.status() <= 202;
            history.onlyPromisedAnswers.check(accepted || reply.status() == 503, reply::toString);
            if (accepted) {
                history.acknowledged(number, reply);
            }
            if (accepted && reply.status() != 202) {
                history.gotResult(number, reply.body());
                history.callersApart.check(reply.body().contains("\"customerId\":\"" + number + "\""), reply::toString);
            }
            return accepted;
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

        // The space is in no result, which is how a fault tells an API's commit from other traffic.
        private String body(int quantity) {
            return "{\"customerId\":\"" + number + "\"," + IN_EVERY_ORDER + "[{\"sku\":\"A1\",\"quantity\":" + quantity
                    + "}]}";
        }
    }
}
