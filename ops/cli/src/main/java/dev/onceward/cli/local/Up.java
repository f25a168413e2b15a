package dev.onceward.cli.local;

import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import dev.onceward.embedded.insurer.InsurerSimulator;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the whole stack on loopback until it is interrupted. */
@CommandLine.Command(name = "up", description = "Runs PostgreSQL, Kafka, the API and a processor until Ctrl-C.")
public final class Up implements Callable<Integer> {

    @Mixin
    DataFolder data;

    @Option(names = "--port", paramLabel = "N", description = "The API's port (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(names = "--servers-only", description = "Run PostgreSQL and Kafka, and no service.")
    boolean serversOnly;

    @Override
    public Integer call() throws IOException {
        Assert.state(port > 0 && port < 65_536, "--port must be from 1 to 65535.");
        Assert.state(
                serversOnly || Ports.isFree(port),
                "Port " + port + " is taken, or not open to this user. Free it, or choose another with --port.");
        try (Stack stack = Stack.keptIn(data.path, JavaProcess.QUICK_START);
                var insurer = new InsurerSimulator()) {
            System.out.println("Starting PostgreSQL and Kafka in " + stack.folder());
            KafkaCluster kafka = stack.startKafka(1);
            Launch launch = Launch.on(stack.startPostgres().address(), kafka.bootstrapServers())
                    .with(InsurerSimulator.SETTING, insurer.address())
                    .with("onceward.openapi.enabled", true);
            data.announce(launch);
            List<JavaProcess> watched = new ArrayList<>(kafka.brokers());
            if (serversOnly) {
                kafka.awaitReady();
                System.out.println("\nThe servers are ready. Ctrl-C stops them.\n");
                describeServers(stack, launch);
            } else {
                watched.addAll(runServices(stack, kafka, launch));
            }
            Patience.until(
                    "the end",
                    ChronoUnit.CENTURIES.getDuration(),
                    () -> !watched.stream().allMatch(JavaProcess::isAlive));
            // Ctrl-C reaches the children too, and that is no failure.
            if (!stack.isClosed()) {
                watched.forEach(JavaProcess::requireAlive);
            }
            return 0;
        }
    }

    private List<Service> runServices(Stack stack, KafkaCluster kafka, Launch launch) {
        System.out.println("Starting the API and a processor");
        Service api = stack.startApi(launch, port);
        Service processor = stack.startProcessor(launch);
        kafka.awaitReady();
        api.awaitReady();
        processor.awaitReady();
        System.out.printf("%nOnceward is ready. Ctrl-C stops it.%n%n  API         %s%n", api.address());
        System.out.printf("  Swagger UI  %s/commands/docs%n", api.address());
        System.out.printf("  Metrics     %s/actuator/prometheus (API)%n", api.managementAddress());
        System.out.printf("              %s/actuator/prometheus (processor)%n", processor.managementAddress());
        System.out.printf(
                "  Insurer     %s/simulator/ledger (simulated)%n",
                launch.settings().get(InsurerSimulator.SETTING));
        describeServers(stack, launch);
        System.out.printf(
                """

                Place an order. Send it again, and you get the same one:

                curl -i %s/orders -H 'Idempotency-Key: %s' -H 'Prefer: wait=10' -H 'Content-Type: application/json' \
                -d '{"customerId":"c-42","items":[{"sku":"A1","quantity":2}]}' -H 'Authorization: Bearer %s'
                """,
                api.address(), UUID.randomUUID(), stack.issuer().token(Token.DEFAULT_TENANT, Token.DEFAULT_SUBJECT));
        return List.of(api, processor);
    }

    private static void describeServers(Stack stack, Launch launch) {
        System.out.printf(
                "  PostgreSQL  %s (user %s, password in postgres.password)%n  Kafka       %s%n  Logs        %s%n",
                launch.database().url(), launch.database().user(), launch.bootstrapServers(), stack.logs());
    }
}
