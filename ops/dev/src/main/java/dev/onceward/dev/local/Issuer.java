package dev.onceward.dev.local;

import dev.onceward.cli.DataFolder;
import dev.onceward.embedded.Announcements;
import dev.onceward.embedded.LocalIssuer;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.PrivateFolder;
import dev.onceward.embedded.signin.LocalProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs only the local token issuer and sign-in provider, for services that are started elsewhere, as by Compose. */
@CommandLine.Command(name = "issuer", description = "Serves the local key and the console's sign-in, as Compose needs.")
public final class Issuer implements Callable<Integer> {

    @Mixin
    DataFolder data;

    @Option(
            names = "--listen",
            paramLabel = "IP",
            defaultValue = Ports.LOOPBACK,
            description = "The interface (default: ${DEFAULT-VALUE}).")
    InetAddress listen;

    @Option(names = "--port", paramLabel = "N", required = true, description = "The port.")
    int port;

    @Option(names = "--address", paramLabel = "URL", required = true, description = "Where a browser finds it.")
    URI address;

    @Option(
            names = "--console",
            paramLabel = "URL",
            required = true,
            description = "Where a browser finds the console.")
    URI console;

    @Override
    public Integer call() throws IOException {
        Assert.state(port > 0 && port < 65_536, "--port must be from 1 to 65535.");
        requireOrigin("--address", address);
        requireOrigin("--console", console);
        var issuer = new LocalIssuer(PrivateFolder.make(data.path));
        try (var provider = new LocalProvider(issuer, new InetSocketAddress(listen, port), address, console)) {
            Announcements.ofSignIn(provider.link(), data.path);
            // The link holds a secret and this output goes to a log, so the link is not printed.
            System.out.println("The issuer is ready. `onceward token` prints a token, `onceward console` a way in.");
            Patience.pause(ChronoUnit.CENTURIES.getDuration());
            return 0;
        }
    }

    private static void requireOrigin(String option, URI url) {
        Assert.state(
                url.toString().matches("(?i)https?://[^/?#]+/?") && url.getHost() != null,
                option + " must be a URL with no path, such as http://127.0.0.1:8090.");
    }
}
