package dev.onceward.bench.lab;

import static java.util.Objects.requireNonNull;

import dev.onceward.embedded.CommandTopic;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Onceward's real jars, with a database and a topic of their own. */
public final class OncewardContender implements AutoCloseable {
    public static final String NAME = "Onceward";

    public final Launch launch;
    public final Tables tables;
    public final CommandTopic topic;

    private final Servers servers;
    private final String prefix;
    private final List<Service> services = new ArrayList<>();
    private @Nullable Service processor;

    /** With every default, and the plain handler's pack beside the others. */
    public static OncewardContender usual(Servers servers) {
        return new OncewardContender(
                servers,
                "",
                servers.onNewDatabase().withJvm("-Dloader.path=" + servers.plainPack()),
                CommandTopic.usual(servers.kafka.bootstrapServers()));
    }

    /** For a row that needs other settings, or that leaves damage behind. */
    public static OncewardContender apart(Servers servers, String name) {
        return new OncewardContender(
                servers,
                name + "-",
                servers.onNewDatabaseAndTopic(name),
                new CommandTopic(servers.kafka.bootstrapServers(), name, name));
    }

    private OncewardContender(Servers servers, String prefix, Launch launch, CommandTopic topic) {
        this.servers = servers;
        this.prefix = prefix;
        this.launch = launch;
        this.topic = topic;
        tables = new Tables(launch.database());
    }

    /** Starts an API and a processor, and waits for both. */
    public Contender start(Launch how) {
        Service api = startApi(how);
        startProcessor(how).awaitReady();
        return through(api.awaitReady());
    }

    /** A contender made of that API and the current processor. */
    public Contender through(Service api) {
        return new Contender(
                NAME,
                api,
                tables,
                Map.of(
                        "API",
                        api,
                        "processor",
                        processor(),
                        "Kafka",
                        servers.kafka.brokers().get(0),
                        Contender.POSTGRES,
                        servers.postgres));
    }

    public Service startApi(Launch how) {
        return start("api", how, servers.stack::startApi);
    }

    public Service startProcessor(Launch how) {
        processor = start("processor", how, servers.stack::startProcessor);
        return processor;
    }

    /** Starts any service, and returns at once. */
    public Service start(String name, Launch how, Function<Launch, Service> starter) {
        Service service = servers.start(prefix + name, how, starter);
        services.add(service);
        return service;
    }

    /** The last that was started. */
    public Service processor() {
        return requireNonNull(processor);
    }

    /** Runs a step while the processor is frozen. A restart instead would lose its JIT-compiled code. */
    public <T> T withoutProcessor(Supplier<T> step) {
        processor().freeze();
        try {
            return step.get();
        } finally {
            processor().thaw();
        }
    }

    @Override
    public void close() {
        services.forEach(servers::stop);
        topic.close();
        tables.clear();
        tables.close();
    }
}
