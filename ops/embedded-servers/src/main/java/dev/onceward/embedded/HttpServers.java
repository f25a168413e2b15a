package dev.onceward.embedded;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;

/** Starts the JDK's HTTP server. It reads its settings once for the whole process, so they stand in one place. */
public final class HttpServers {

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "2000");
        // In seconds. Without it, a request that never ends keeps its thread.
        System.setProperty("sun.net.httpserver.maxReqTime", "60");
    }

    private HttpServers() {}

    public static HttpServer start(InetSocketAddress address, Executor threads, HttpHandler handler) {
        try {
            HttpServer server = HttpServer.create(address, 1_024);
            server.setExecutor(threads);
            server.createContext("/", handler);
            server.start();
            return server;
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Cannot listen on %s:%s. %s.".formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
    }
}
