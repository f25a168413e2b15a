package dev.onceward.dev.local;

import dev.onceward.cli.DataFolder;
import dev.onceward.dev.insurer.InsurerSimulator;
import dev.onceward.embedded.Announcements;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.embedded.signin.LocalProvider;
import java.io.IOException;
import java.net.URI;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the whole stack on loopback until it is interrupted. */
@CommandLine.Command(
        name = "up",
        description = "Runs PostgreSQL, Kafka, the API, a processor and the console until Ctrl-C.")
public final class Up implements Callable<Integer> {
    private static final int USUAL_CONSOLE_PORT = 8090;

    @Mixin
    DataFolder data;

    @Option(names = "--port", paramLabel = "N", description = "The API's port (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(
            names = "--console-port",
            paramLabel = "N",
            description = "The console's port (default: " + USUAL_CONSOLE_PORT + ", or any if that is taken).")
    @Nullable
    Integer consolePort;

    @Option(names = "--servers-only", description = "Run PostgreSQL and Kafka, and no service.")
    boolean serversOnly;

    @Override
    public Integer call() throws IOException {
        requireFree("--port", port);
        if (consolePort != null) {
            requireFree("--console-port", consolePort);
            Assert.state(consolePort != port, "--port and --console-port must differ.");
        }
        try (Stack stack = Stack.keptIn(data.path, JavaProcess.QUICK_START)) {
            System.out.println("Starting PostgreSQL and Kafka in " + stack.folder());
            KafkaCluster kafka = stack.startKafka(1);
            Launch launch = Launch.on(stack.startPostgres().address(), kafka.bootstrapServers());
            Announcements.ofServers(launch, data.path);
            if (serversOnly) {
                kafka.awaitReady();
                System.out.println("\nThe servers are ready. Ctrl-C stops them.\n");
                describeServers(stack, launch);
                awaitEnd(stack, kafka);
            } else {
                runServices(stack, kafka, launch);
            }
            return 0;
        }
    }

    private void requireFree(String option, int wanted) {
        Assert.state(wanted > 0 && wanted < 65_536, option + " must be from 1 to 65535.");
        Assert.state(
                serversOnly || Ports.isFree(wanted),
                "Port %s is taken, or not open to this user. Free it, or choose another with %s."
                        .formatted(wanted, option));
    }

    private int chooseConsolePort() {
        if (consolePort != null) {
            return consolePort;
        }
        return port != USUAL_CONSOLE_PORT && Ports.isFree(USUAL_CONSOLE_PORT) ? USUAL_CONSOLE_PORT : Ports.free();
    }

    private void runServices(Stack stack, KafkaCluster kafka, Launch launch) throws IOException {
        System.out.println("Starting the API, a processor and the console");
        URI consoleAddress = ApiClient.onLoopback(chooseConsolePort());
        try (var insurer = new InsurerSimulator();
                var provider = LocalProvider.onLoopback(stack.issuer(), consoleAddress)) {
            Launch withPacks =
                    launch.with(InsurerSimulator.SETTING, insurer.address()).with("onceward.openapi.enabled", true);
            Service api = stack.startApi(withPacks, port);
            Service processor = stack.startProcessor(withPacks);
            Service console = stack.startConsole(launch.with(provider.consoleSettings()), consoleAddress.getPort());
            kafka.awaitReady();
            Stream.of(api, processor, console).forEach(Service::awaitReady);
            Announcements.ofSignIn(provider.link(), data.path);
            System.out.printf(
                    """

                    Onceward is ready. Ctrl-C stops it.

                      Console     %1$s
                                  signs you in as administrator. For a tenant's operator: ./onceward console --tenant %2$s
                      API         %3$s
                      Swagger UI  %3$s/commands/docs
                      Metrics     %4$s/actuator/prometheus (API)
                                  %5$s/actuator/prometheus (processor)
                      Insurer     %6$s/simulator/ledger (simulated)
                    """,
                    provider.link(),
                    Token.DEFAULT_TENANT,
                    api.address(),
                    api.managementAddress(),
                    processor.managementAddress(),
                    insurer.address());
            describeServers(stack, launch);
            suggestAnOrder(stack, api);
            awaitEnd(stack, kafka, api, processor, console);
        }
    }

    private static void awaitEnd(Stack stack, KafkaCluster kafka, Service... services) {
        List<JavaProcess> watched =
                Stream.concat(kafka.brokers().stream(), Stream.of(services)).toList();
        Patience.until(
                "the end",
                ChronoUnit.CENTURIES.getDuration(),
                () -> !watched.stream().allMatch(JavaProcess::isAlive));
        // Ctrl-C reaches the children too, and that is no failure.
        if (!stack.isClosed()) {
            watched.forEach(JavaProcess::requireAlive);
        }
    }

    private static void suggestAnOrder(Stack stack, Service api) {
        System.out.printf(
                """

                Place an order. Send it again, and you get the same one:

                curl -i %s/orders -H 'Idempotency-Key: %s' -H 'Prefer: wait=10' -H 'Content-Type: application/json' \
                -d '{"customerId":"c-42","items":[{"sku":"A1","quantity":2}]}' -H 'Authorization: Bearer %s'
                """,
                api.address(), UUID.randomUUID(), stack.issuer().token(Token.DEFAULT_TENANT, Token.DEFAULT_SUBJECT));
    }

    private static void describeServers(Stack stack, Launch launch) {
        System.out.printf(
                "  PostgreSQL  %s (user %s, password in postgres.password)%n  Kafka       %s%n  Logs        %s%n",
                launch.database().url(), launch.database().user(), launch.bootstrapServers(), stack.logs());
    }
}
