package dev.onceward.runtime.service;

import static java.util.Objects.requireNonNull;

import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.runtime.http.BodyLimits;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.core.env.Environment;
import org.springframework.util.ReflectionUtils;

/**
 * Keeps clients that stop sending or reading from using up one of our services' connections or threads. It adds threads
 * for those that hold one, and while either runs short, it hangs up on those that Tomcat has been waiting for longest. An
 * application's server is left alone.
 */
final class SlowClientGuard implements TomcatConnectorCustomizer {
    // Each round frees a few dozen connections, so thousands that stall at once are gone within two seconds.
    private static final Duration PAUSE = Duration.ofMillis(25);
    private static final double CONNECTIONS_IN_USE = 0.95;
    private static final double THREADS_IN_USE = 0.75;
    // A thread is far scarcer than a connection, and a client that works keeps one waiting for a round trip at most.
    private static final Duration SLOW_ON_THREAD = Duration.ofMillis(50);
    // A pool that always had this many would cost a tenth of the throughput, in switches between its threads.
    private static final int MOST_THREADS = 200;
    // For probes and scrapes. They take their buffers from the same heap as all others.
    private static final int MANAGEMENT_CONNECTIONS = 100;

    /** @param isIdle between two requests, where hanging up may catch an honest client's next one */
    private record Waiting(NioSocketWrapper socket, Duration time, boolean isIdle, boolean holdsThread) {}

    /** The size of a pool of threads. */
    private record Pool(int min, int max) {
        // Only a higher minimum starts threads for the requests that are queued already.
        Pool withRoomFor(int blocked) {
            int size = Math.min(max + 2 * blocked, MOST_THREADS);
            return size > max ? new Pool(size, size) : this;
        }
    }

    private final int managementPort;

    SlowClientGuard(Environment settings) {
        managementPort = settings.getProperty("management.server.port", Integer.class, -1);
    }

    @Override
    public void customize(Connector connector) {
        var protocol = (Http11NioProtocol) connector.getProtocolHandler();
        // Tomcat shows its connections only to subclasses, and Boot lets us choose none for the management port.
        Method getEndpoint = requireNonNull(ReflectionUtils.findMethod(AbstractProtocol.class, "getEndpoint"));
        ReflectionUtils.makeAccessible(getEndpoint);
        var endpoint = (NioEndpoint) requireNonNull(ReflectionUtils.invokeMethod(getEndpoint, protocol));
        List<PeriodicTask> running = new ArrayList<>();
        connector.addLifecycleListener(event -> {
            if (event.getType().equals(Lifecycle.BEFORE_START_EVENT)) {
                if (managementPort > 0 && connector.getPort() == managementPort) {
                    protocol.setMaxConnections(MANAGEMENT_CONNECTIONS);
                }
                var usual = new Pool(endpoint.getMinSpareThreads(), endpoint.getMaxThreads());
                running.add(new PeriodicTask("slow client guard", PAUSE, () -> makeRoom(endpoint, usual)));
            } else if (event.getType().equals(Lifecycle.AFTER_STOP_EVENT)) {
                running.forEach(PeriodicTask::close);
            }
        });
    }

    private static void makeRoom(NioEndpoint endpoint, Pool usual) {
        int maxConnections = endpoint.getMaxConnections();
        long surplus =
                maxConnections < 0 ? 0 : endpoint.getConnectionCount() - (long) (maxConnections * CONNECTIONS_IN_USE);
        if (surplus <= 0 && endpoint.getCurrentThreadsBusy() < usual.max() * THREADS_IN_USE) {
            resize(endpoint, usual);
            return;
        }
        List<Waiting> longestFirst = endpoint.getConnections().stream()
                .flatMap(socket -> waiting((NioSocketWrapper) socket).stream())
                .sorted(Comparator.comparing(Waiting::isIdle).thenComparing(Waiting::time, Comparator.reverseOrder()))
                .toList();
        longestFirst.stream()
                .filter(one -> one.time().compareTo(BodyLimits.SLOW_ARRIVAL) > 0)
                .limit(Math.max(surplus, 0))
                .forEach(SlowClientGuard::hangUp);
        List<Waiting> onThreads = longestFirst.stream()
                .filter(one -> one.holdsThread() && one.time().compareTo(SLOW_ON_THREAD) > 0)
                .toList();
        resize(endpoint, usual.withRoomFor(onThreads.size()));
        if (endpoint.getCurrentThreadsBusy() > Math.max(usual.max(), MOST_THREADS) * THREADS_IN_USE) {
            onThreads.forEach(SlowClientGuard::hangUp);
        }
    }

    // The minimum may at no moment exceed the maximum.
    private static void resize(NioEndpoint endpoint, Pool pool) {
        if (pool.max() > endpoint.getMaxThreads()) {
            endpoint.setMaxThreads(pool.max());
            endpoint.setMinSpareThreads(pool.min());
        } else if (pool.max() < endpoint.getMaxThreads()) {
            endpoint.setMinSpareThreads(pool.min());
            endpoint.setMaxThreads(pool.max());
        }
    }

    // The time counts from the request's first byte, so sending a byte now and then gains nothing.
    private static Optional<Waiting> waiting(NioSocketWrapper socket) {
        if (socket.interestOps() == 0) {
            return Optional.empty(); // It waits for us, or for its command.
        }
        long start = socket.getCurrentProcessor() instanceof Processor processor
                ? processor.getRequest().getStartTimeNanos()
                : -1;
        return Optional.of(new Waiting(
                socket,
                start == -1
                        ? Duration.between(Instant.ofEpochMilli(socket.getLastWrite()), Instant.now())
                        : Duration.ofNanos(System.nanoTime() - start),
                start == -1 && !socket.interestOpsHas(SelectionKey.OP_WRITE),
                ((ReentrantLock) socket.getLock()).isLocked()));
    }

    // To Tomcat this looks as if the client had hung up, so it wakes the thread that waits and cleans up as usual.
    private static void hangUp(Waiting slow) {
        try {
            SocketChannel channel = slow.socket().getSocket().getIOChannel();
            if (channel != null) {
                boolean isWriting = slow.socket().interestOpsHas(SelectionKey.OP_WRITE);
                channel.shutdownInput();
                if (isWriting) {
                    channel.shutdownOutput();
                }
            }
        } catch (IOException expected) {
            // It has just been closed.
        }
    }
}
