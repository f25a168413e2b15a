package dev.onceward.insurance;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.onceward.dev.faults.FaultProxy;
import dev.onceward.embedded.HttpServers;
import dev.onceward.embedded.Ports;
import dev.onceward.handler.Report;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class InsurerTest {
    @Test
    void aLookUpOffersNoUpgradeWhichAProxyWouldRefuse() throws IOException {
        InetSocketAddress address = Ports.address(Ports.free());
        HttpServer proxy = HttpServers.start(address, Runnable::run, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(exchange.getRequestHeaders().containsKey("Upgrade") ? 403 : 404, -1);
            }
        });
        try (Insurer insurer = at("http", address.getPort())) {
            assertThat(insurer.findPolicy(UUID.randomUUID())).isInstanceOf(Report.NeverReceived.class);
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void aCallWhoseHandshakeFailsNeverLeft() throws IOException {
        try (var hangingUp = new FaultProxy(Ports.address(Ports.free()));
                Insurer insurer = at("https", hangingUp.port())) {
            hangingUp.refuse();

            assertThat(insurer.issue(UUID.randomUUID(), "Q")).isInstanceOf(Report.NeverReceived.class);
        }
    }

    private static Insurer at(String scheme, int port) {
        return new Insurer(new InsuranceSettings(URI.create(scheme + "://" + Ports.LOOPBACK + ":" + port), null));
    }
}
