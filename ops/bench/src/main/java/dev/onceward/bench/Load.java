package dev.onceward.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.springframework.util.Assert;

/**
 * Clients that each POST a new order, wait for its answer, and POST the next. They share the cores with the systems
 * under test, so they are one thread on raw sockets: an HTTP library would cost as much as the API does.
 */
final class Load {
    private static final Duration MAX_SILENCE = Duration.ofSeconds(40);
    private static final String LENGTH_HEADER = "\r\nContent-Length: ";

    /** Taken means answered 201, or 202 if the work does not wait. The latencies are in nanoseconds, sorted. */
    record Result(long taken, long otherAnswers, double seconds, long[] latencies) {
        double millisAt(double quantile) {
            return latencies[(int) (quantile * (latencies.length - 1))] / 1e6;
        }
    }

    private final int port;
    private final byte[] head;
    private final byte[] tail;
    private final byte[] hundredthTail;
    private final String takenStatus;
    private final ByteBuffer request = ByteBuffer.allocateDirect(4_096);
    private final LongStream.Builder latencies = LongStream.builder();
    private long sent;
    private long taken;
    private long otherAnswers;

    Load(int port, String token, Work work) {
        this.port = port;
        head = ("POST " + work.path() + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                        + "\r\nContent-Type: application/json\r\nIdempotency-Key: ")
                .getBytes(US_ASCII);
        tail = afterKey(work.body(), work.waits());
        hundredthTail = work.spoiled() == null ? tail : afterKey(work.spoiled(), false);
        takenStatus = work.waits() ? "HTTP/1.1 201" : "HTTP/1.1 202";
    }

    private static byte[] afterKey(String body, boolean waits) {
        return ((waits ? "\r\nPrefer: wait=25" : "") + LENGTH_HEADER + body.length() + "\r\n\r\n" + body)
                .getBytes(US_ASCII);
    }

    /** Starts no request after the time or the count is up, and counts until the last one is answered. */
    Result run(int clients, Duration time, long maxRequests) throws IOException {
        try (Selector selector = Selector.open()) {
            List<Client> all = new ArrayList<>();
            for (int i = 0; i < clients; i++) {
                all.add(new Client(selector));
            }
            long start = System.nanoTime();
            for (Client client : all) {
                client.send();
            }
            for (int open = clients; open > 0; selector.selectedKeys().clear()) {
                Assert.state(selector.select(MAX_SILENCE.toMillis()) > 0, "The system stopped answering.");
                for (SelectionKey ready : selector.selectedKeys()) {
                    var client = (Client) ready.attachment();
                    if (!client.receive()) {
                        continue;
                    }
                    if (System.nanoTime() - start < time.toNanos() && sent < maxRequests) {
                        client.send();
                    } else {
                        client.channel.close();
                        open--;
                    }
                }
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Result(
                    taken, otherAnswers, seconds, latencies.build().sorted().toArray());
        }
    }

    private final class Client {
        private final SocketChannel channel = SocketChannel.open(Ports.address(port));
        private final ByteBuffer answer = ByteBuffer.allocate(4_096);
        private long sentAt;

        Client(Selector selector) throws IOException {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void send() throws IOException {
            var key = new UUID(
                    ThreadLocalRandom.current().nextLong(),
                    ThreadLocalRandom.current().nextLong());
            request.clear()
                    .put(head)
                    .put(key.toString().getBytes(US_ASCII))
                    .put(++sent % 100 == 0 ? hundredthTail : tail)
                    .flip();
            sentAt = System.nanoTime();
            while (request.hasRemaining()) {
                channel.write(request);
            }
        }

        /** Whether the answer is now whole. */
        boolean receive() throws IOException {
            Assert.state(channel.read(answer) >= 0, "The system closed a connection.");
            String text = new String(answer.array(), 0, answer.position(), ISO_8859_1);
            int endOfHead = text.indexOf("\r\n\r\n");
            if (endOfHead < 0) {
                return false;
            }
            int length = text.indexOf(LENGTH_HEADER) + LENGTH_HEADER.length();
            if (text.length() < endOfHead + 4 + Integer.parseInt(text, length, text.indexOf('\r', length), 10)) {
                return false;
            }
            latencies.add(System.nanoTime() - sentAt);
            if (text.startsWith(takenStatus)) {
                taken++;
            } else {
                otherAnswers++;
            }
            answer.clear();
            return true;
        }
    }
}
