package dev.onceward.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Finds ports on loopback. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the range of outgoing connections, one of which could take the port while its server restarts.
    private static final int LOWEST = 20_000;
    private static final int HIGHEST = 32_000;
    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    private Ports() {}

    public static int free() {
        return ThreadLocalRandom.current()
                .ints(1_000, LOWEST, HIGHEST)
                .filter(port -> HANDED_OUT.add(port) && isFree(port))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No port on " + LOOPBACK + " is free."));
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
