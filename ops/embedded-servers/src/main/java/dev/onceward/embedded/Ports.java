package dev.onceward.embedded;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Finds ports on loopback. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the range of outgoing connections, one of which could take the port while its server restarts.
    private static final int LOWEST = 20_000;
    private static final int HIGHEST = 32_000;
    // The UDP port of the same number marks each as ours, also to other stacks, while its server is not yet listening.
    private static final Queue<DatagramSocket> HANDED_OUT = new ConcurrentLinkedQueue<>();

    private Ports() {}

    public static int free() {
        return ThreadLocalRandom.current()
                .ints(1_000, LOWEST, HIGHEST)
                .filter(port -> reserve(port) && isFree(port))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No port on " + LOOPBACK + " is free."));
    }

    private static boolean reserve(int port) {
        try {
            return HANDED_OUT.add(new DatagramSocket(address(port)));
        } catch (IOException e) {
            return false;
        }
    }

    public static boolean isFree(int port) {
        try (var probe = new ServerSocket()) {
            probe.bind(address(port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @SuppressWarnings("AddressSelection") // A literal has one address.
    public static InetSocketAddress address(int port) {
        return new InetSocketAddress(LOOPBACK, port);
    }
}
