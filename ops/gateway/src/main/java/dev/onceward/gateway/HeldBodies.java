package dev.onceward.gateway;

import static dev.onceward.runtime.http.BodyLimits.MAX_REQUEST_BYTES;

import dev.onceward.runtime.background.WaitingOrder;
import dev.onceward.runtime.http.BodyLimits;
import dev.onceward.runtime.http.Problem;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Buffers the body of a request that may be retried. Limits each body's size and arrival time, and their total size.
 */
final class HeldBodies implements GatewayFilter {
    private static final Duration ARRIVAL_TIME = Duration.ofSeconds(30);
    private static final Problem TOO_LARGE =
            Problem.of(413, "body-too-large", "The body may hold at most " + MAX_REQUEST_BYTES + " bytes.");
    private static final Problem FULL = Problem.of(503, "unavailable", "The gateway is at its limit.");
    private static final Problem CUT_SHORT =
            Problem.of(408, "request-timeout", "The body did not arrive whole. Retry with the same key.");

    // Only a 16th of the heap, as a growing buffer and its copy take up to three times their content.
    private final Semaphore room =
            new Semaphore((int) Math.min(Runtime.getRuntime().maxMemory() / 16, Integer.MAX_VALUE));

    private final WaitingOrder<Body> arriving = new WaitingOrder<>();

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        if (!Retries.isRepeatable(exchange.getRequest())) {
            return chain.filter(exchange);
        }
        return Mono.using(
                Body::new,
                body -> exchange.getRequest()
                        .getBody()
                        .map(body::add)
                        .takeUntil(readBytes -> readBytes > BodyLimits.MAX_READ_BYTES)
                        .then()
                        .timeout(Mono.firstWithSignal(Mono.delay(ARRIVAL_TIME).then(), body.displaced.asMono()))
                        .doFirst(() -> arriving.add(body))
                        .doOnTerminate(() -> arriving.remove(body))
                        .onErrorMap(failure -> new GatewayRefusal(CUT_SHORT))
                        .then(Mono.defer(() -> chain.filter(withBody(exchange, body.whole())))),
                Body::release);
    }

    private static ServerWebExchange withBody(ServerWebExchange exchange, byte[] body) {
        var request = new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public Flux<DataBuffer> getBody() {
                return body.length == 0
                        ? Flux.empty()
                        : Mono.fromSupplier(() ->
                                        exchange.getResponse().bufferFactory().wrap(body))
                                .flux();
            }
        };
        return exchange.mutate().request(request).build();
    }

    // When the memory budget is used up, evicts the slow body that has been arriving for longest.
    private boolean takeRoom(int bytes) {
        while (!room.tryAcquire(bytes)) {
            Optional<Body> slowest = arriving.takeLongest(BodyLimits.SLOW_ARRIVAL);
            if (slowest.isEmpty()) {
                return false;
            }
            slowest.get().release();
            slowest.get().displaced.tryEmitEmpty();
        }
        return true;
    }

    // Synchronized, because a timeout or an eviction releases the body from another thread.
    private final class Body {
        private final ByteArrayOutputStream held = new ByteArrayOutputStream();
        private final Sinks.Empty<Void> displaced = Sinks.empty();
        private int readBytes;
        private boolean released;

        /** Returns how many bytes have arrived. */
        int add(DataBuffer buffer) {
            byte[] chunk = new byte[buffer.readableByteCount()];
            DataBufferUtils.release(buffer.read(chunk));
            // Outside this body's lock: an eviction locks another body, which could deadlock.
            boolean hasRoom = takeRoom(chunk.length);
            synchronized (this) {
                boolean intact = !released && held.size() == readBytes;
                readBytes += chunk.length;
                if (hasRoom && intact && readBytes <= MAX_REQUEST_BYTES) {
                    held.writeBytes(chunk);
                } else if (hasRoom) {
                    room.release(chunk.length);
                }
                return readBytes;
            }
        }

        synchronized byte[] whole() {
            if (held.size() < readBytes) {
                throw new GatewayRefusal(readBytes > MAX_REQUEST_BYTES ? TOO_LARGE : FULL);
            }
            return held.toByteArray();
        }

        synchronized void release() {
            arriving.remove(this);
            room.release(released ? 0 : held.size());
            released = true;
        }
    }
}
