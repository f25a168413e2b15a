package dev.onceward.dev.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A TCP proxy on loopback that can close connections, stall them or drop replies on demand. */
public final class FaultProxy implements AutoCloseable {

    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable String> marker = new AtomicReference<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "fault-proxy");
        thread.setDaemon(true);
        return thread;
    });
    private volatile InetSocketAddress target;
    private volatile CountDownLatch flowing = new CountDownLatch(0);
    private volatile boolean refusing;
    private volatile BooleanSupplier dropping = () -> false;

    public FaultProxy(InetSocketAddress target) {
        this.target = target;
        listener = Patience.unchecked(
                () -> new ServerSocket(Ports.free(), 1_024, Ports.address(0).getAddress()));
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Forwards new connections to another server. */
    public void retarget(InetSocketAddress server) {
        target = server;
    }

    /** Resets the connections that are open. */
    public void cut() {
        links.forEach(Link::close);
    }

    /** Resets those that are open, and each new one until {@link #mend}. */
    public void refuse() {
        refusing = true;
        cut();
    }

    /** Keeps connections open and passes nothing on, until {@link #mend}. */
    public void stall() {
        flowing = new CountDownLatch(1);
    }

    public void mend() {
        refusing = false;
        marker.set(null);
        flowing.countDown();
    }

    /** Drops one reply and closes its connection: the first reply that contains the text, or whose request did. */
    public void loseReplyAround(String text) {
        marker.set(text);
    }

    /** Asks, for each request and each reply, whether to drop it with its connection. */
    public void dropWhen(BooleanSupplier dropping) {
        this.dropping = dropping;
    }

    public boolean isWaitingToLoseReply() {
        return marker.get() != null;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        cut();
    }

    private void accept() {
        try {
            while (true) {
                threads.execute(new Link(listener.accept())::open);
            }
        } catch (IOException | RejectedExecutionException expected) {
            // The proxy was closed.
        }
    }

    private boolean takesMarker(byte[] bytes, int length) {
        String text = marker.get();
        return text != null
                && new String(bytes, 0, length, ISO_8859_1).contains(text)
                && marker.compareAndSet(text, null);
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private final AtomicBoolean lastWasReply = new AtomicBoolean(true);
        private volatile boolean doomed;

        Link(Socket client) {
            this.client = client;
        }

        void open() {
            links.add(this);
            try {
                if (!refusing) {
                    server.connect(target, 2_000);
                    threads.execute(() -> pump(client, server, false));
                    pump(server, client, true);
                }
            } catch (IOException | RejectedExecutionException expected) {
                // The target is down, which the client learns from the close.
            }
            close();
        }

        private void pump(Socket from, Socket to, boolean isReply) {
            byte[] buffer = new byte[16 * 1024];
            try {
                to.setTcpNoDelay(true);
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    flowing.await();
                    if (takesMarker(buffer, length)) {
                        doomed = true;
                    }
                    boolean startsMessage = lastWasReply.getAndSet(isReply) != isReply;
                    if ((doomed && isReply) || (startsMessage && dropping.getAsBoolean())) {
                        break;
                    }
                    to.getOutputStream().write(buffer, 0, length);
                }
            } catch (IOException | InterruptedException expected) {
                // Either end has gone.
            }
            close();
        }

        void close() {
            links.remove(this);
            try (client;
                    server) {
                client.shutdownOutput();
            } catch (IOException expected) {
                // It was closed already.
            }
        }
    }
}
