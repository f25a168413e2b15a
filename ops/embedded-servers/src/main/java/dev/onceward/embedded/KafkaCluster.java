package dev.onceward.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;

/** Real Kafka brokers in KRaft mode, each a process of its own. */
public final class KafkaCluster {
    // Constant, so that a data folder is recognised on its next start.
    private static final String CLUSTER_ID = "T25jZXdhcmRMb2NhbEtmaw";

    private static final String SETTINGS = """
            process.roles=broker,controller
            controller.listener.names=CONTROLLER
            auto.create.topics.enable=false
            group.initial.rebalance.delay.ms=0
            offsets.topic.num.partitions=1
            log.cleaner.dedupe.buffer.size=4194304
            num.network.threads=1
            num.io.threads=2
            """;

    private final List<JavaProcess> brokers = new ArrayList<>();
    private final String bootstrapServers;

    KafkaCluster(Path folder, Path logs, int size, List<String> jvmOptions) throws IOException {
        List<String> listeners = addresses(size);
        List<String> controllers = addresses(size);
        bootstrapServers = String.join(",", listeners);
        for (int node = 0; node < size; node++) {
            String name = "kafka-" + node;
            var settings = new Properties();
            settings.load(new StringReader(SETTINGS));
            settings.putAll(Map.of(
                    "node.id", Integer.toString(node),
                    "log.dirs", folder.resolve(name).toString(),
                    "listeners", "PLAINTEXT://" + listeners.get(node) + ",CONTROLLER://" + controllers.get(node),
                    "controller.quorum.voters",
                            IntStream.range(0, size)
                                    .mapToObj(id -> id + "@" + controllers.get(id))
                                    .collect(Collectors.joining(",")),
                    "default.replication.factor", Integer.toString(size),
                    "offsets.topic.replication.factor", Integer.toString(size),
                    // After a crash a broker waits this long to take its own place again.
                    "broker.session.timeout.ms", "4000",
                    "broker.heartbeat.interval.ms", "1000"));
            Path file = folder.resolve(name + ".properties");
            try (OutputStream out = Files.newOutputStream(file)) {
                settings.store(out, null);
            }
            List<String> arguments = new ArrayList<>(jvmOptions);
            arguments.addAll(List.of(
                    "-Xms256m", "-Xmx512m", "-Dlogback.configurationFile=dev/onceward/embedded/broker-logging.xml"));
            arguments.addAll(JavaProcess.ownClass(Broker.class));
            arguments.addAll(List.of(file.toString(), CLUSTER_ID));
            brokers.add(new JavaProcess(arguments, Map.of(), logs.resolve(name + ".log")));
        }
    }

    public String bootstrapServers() {
        return bootstrapServers;
    }

    public List<JavaProcess> brokers() {
        return brokers;
    }

    public void awaitReady() {
        try (Admin admin = Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers))) {
            Patience.until("Kafka to start", Duration.ofMinutes(2), () -> {
                brokers.forEach(JavaProcess::requireAlive);
                return admin.describeCluster(new DescribeClusterOptions().timeoutMs(1_000))
                        .nodes()
                        .toCompletionStage()
                        .handle((nodes, failure) -> nodes != null && nodes.size() == brokers.size())
                        .toCompletableFuture()
                        .join();
            });
        }
    }

    private static List<String> addresses(int count) {
        return Stream.generate(() -> Ports.LOOPBACK + ":" + Ports.free())
                .limit(count)
                .toList();
    }
}
