package dev.onceward.dev.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** Connections to a port on loopback that stop half-way, and stay open until they are closed. */
public final class StalledClients implements AutoCloseable {
    private static final int CONNECT_MILLIS = 30_000;
    // Small, so that an unread response soon blocks the server's write.
    private static final int SMALL_RECEIVE_BUFFER = 1_024;

    /** Where a client stops. */
    public enum Stall {
        BEFORE_A_BYTE(""),
        IN_THE_HEAD("POST /orders HTTP/1.1\r\nHost: a\r\nX-Padding: " + "x".repeat(4_000)),
        IN_THE_BODY(post("/orders", "Authorization: Bearer TOKEN\r\nContent-Length: 100000") + " ".repeat(20_000)),
        IN_A_CHUNK(post("/orders", "Authorization: Bearer TOKEN\r\nTransfer-Encoding: chunked") + "ff\r\n{"),
        WITHOUT_A_TOKEN(post("/orders", "Content-Length: 9") + "{"),
        ON_AN_UNKNOWN_PATH(post("/nowhere", "Content-Length: 9") + "{"),
        ON_A_CONTROLLERS_PATH("GET /orders/k HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"),
        /** It asks for the order whose key is {@code large}, and reads none of the answer. */
        BEFORE_READING(
                "GET /commands/by-key?type=create-order&key=large HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer TOKEN\r\n\r\n"),
        BETWEEN_REQUESTS("GET /commands HTTP/1.1\r\nHost: a\r\n\r\n");

        private final String sent;

        Stall(String sent) {
            this.sent = sent;
        }

        private static String post(String path, String headers) {
            return "POST " + path
                    + " HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nIdempotency-Key: stalled\r\n" + headers
                    + "\r\n\r\n";
        }
    }

    private final List<SocketChannel> connections = new ArrayList<>();

    /** Returns when all have connected and sent what they will. They take the given stalls in turn. */
    public StalledClients(int port, String token, int count, Stall... stalls) {
        for (int i = 0; i < count; i++) {
            String sent = stalls[i % stalls.length].sent.replace("TOKEN", token);
            Patience.unchecked(() -> connect(port, sent));
        }
    }

    private int connect(int port, String sent) throws IOException {
        SocketChannel connection = SocketChannel.open();
        connections.add(connection);
        connection.socket().setReceiveBufferSize(SMALL_RECEIVE_BUFFER);
        connection.socket().connect(Ports.address(port), CONNECT_MILLIS);
        connection.configureBlocking(false);
        return connection.write(UTF_8.encode(sent));
    }

    @Override
    public void close() {
        for (SocketChannel connection : connections) {
            try {
                connection.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
