package dev.onceward.bench.lab;

import dev.onceward.bench.plain.PlainPack;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Service;
import dev.onceward.embedded.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The PostgreSQL and the Kafka that all systems share, and the way that each service is started. */
public final class Servers implements AutoCloseable {
    /** In a JVM argument, it stands for the name of the service. */
    public static final String SERVICE = "{service}";

    public final Stack stack;
    public final KafkaCluster kafka;
    public final Postgres postgres;
    public final String token;

    private final List<String> jvmArguments;
    private final List<Service> services = new ArrayList<>();

    public Servers(Path logs, List<String> jvmArguments) {
        this.jvmArguments = jvmArguments;
        stack = Stack.temporary(List.of("-XX:+UseSerialGC"), logs);
        kafka = stack.startKafka(1);
        postgres = stack.startPostgres();
        token = stack.issuer().token("bench", "shopper");
        kafka.awaitReady();
    }

    Launch onNewDatabase() {
        return Launch.on(postgres.address().newDatabase(), kafka.bootstrapServers());
    }

    Launch onNewDatabaseAndTopic(String name) {
        return onNewDatabase().with("onceward.kafka.topic", name).with("onceward.kafka.group", name);
    }

    /** Starts a service with the user's JVM arguments, and returns at once. */
    Service start(String name, Launch launch, Function<Launch, Service> starter) {
        for (String argument : jvmArguments) {
            launch = launch.withJvm(argument.replace(SERVICE, name));
        }
        Service service = starter.apply(launch);
        services.add(service);
        System.out.println("Starting " + name + ", process " + service.processes() + ", on " + launch.database());
        return service;
    }

    /** Stops a service. With --jvm-arg it stops gracefully, so that a profiler can write its output. */
    void stop(JavaProcess service) {
        if (jvmArguments.isEmpty()) {
            service.kill();
        } else {
            service.close();
        }
    }

    /** A folder for {@code -Dloader.path} that holds the pack, and nothing else of the benchmark. */
    Path plainPack() {
        Path folder = stack.folder().resolve("plain-pack");
        return Patience.unchecked(() -> {
            for (Class<?> member : PlainPack.class.getNestMembers()) {
                String file = member.getName().replace('.', '/') + ".class";
                try (InputStream bytes = member.getResourceAsStream("/" + file)) {
                    Files.copy(bytes, withParents(folder.resolve(file)));
                }
            }
            Files.writeString(
                    withParents(folder.resolve(
                            "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports")),
                    PlainPack.class.getName());
            return folder;
        });
    }

    @Override
    public void close() {
        services.forEach(this::stop);
        stack.close();
    }

    private static Path withParents(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return file;
    }
}
