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
    static final int ITEMS = 2;

    private static final Duration MAX_SILENCE = Duration.ofSeconds(40);
    private static final String BODY =
            "{\"customerId\":\"c-42\",\"items\":[{\"sku\":\"A1\",\"quantity\":2},{\"sku\":\"B7\",\"quantity\":1}]}";
    private static final String LENGTH_HEADER = "\r\nContent-Length: ";

    /** @param latencies of all answers, in nanoseconds, sorted */
    record Result(long created, long otherAnswers, double seconds, long[] latencies) {
        double millisAt(double quantile) {
            return latencies[(int) (quantile * (latencies.length - 1))] / 1e6;
        }
    }

    private final int port;
    private final byte[] head;
    private final byte[] tail = ("\r\n\r\n" + BODY).getBytes(US_ASCII);
    private final ByteBuffer request = ByteBuffer.allocateDirect(4_096);
    private final LongStream.Builder latencies = LongStream.builder();
    private long created;
    private long otherAnswers;

    Load(int port, String token) {
        this.port = port;
        head = ("POST /orders HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                        + "\r\nContent-Type: application/json\r\nPrefer: wait=25" + LENGTH_HEADER + BODY.length()
                        + "\r\nIdempotency-Key: ")
                .getBytes(US_ASCII);
    }

    /** Starts no order after the time is up, and counts until the last one is answered. */
    Result run(int clients, Duration time) throws IOException {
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
                    if (System.nanoTime() - start < time.toNanos()) {
                        client.send();
                    } else {
                        client.channel.close();
                        open--;
                    }
                }
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Result(
                    created, otherAnswers, seconds, latencies.build().sorted().toArray());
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
                    .put(tail)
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
            if (text.startsWith("HTTP/1.1 201")) {
                created++;
            } else {
                otherAnswers++;
            }
            answer.clear();
            return true;
        }
    }
}
