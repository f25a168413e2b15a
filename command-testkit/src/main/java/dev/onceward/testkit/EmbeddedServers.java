package dev.onceward.testkit;

import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.DiscoverableIssuer;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.KafkaCluster;
import dev.onceward.embedded.Launch;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Stack;
import dev.onceward.handler.Caller;
import dev.onceward.runtime.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.node.ObjectNode;

/**
 * Points an application at an empty embedded PostgreSQL, an embedded Kafka and a local issuer of tokens, whatever its
 * own settings say. The servers start once, and end with the JVM.
 */
public final class EmbeddedServers implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final Stack STACK = Stack.temporary(JavaProcess.QUICK_START);
    private static final DatabaseAddress POSTGRES = STACK.startPostgres().address();
    private static final DiscoverableIssuer ISSUER = new DiscoverableIssuer(STACK.folder());
    private static final SingletonSupplier<KafkaCluster> KAFKA = SingletonSupplier.of(() -> STACK.startKafka(1));

    private final @Nullable Path consoleJar;

    /** The same, with an address for Kafka at which nothing listens. */
    static final class WithoutKafka implements ApplicationContextInitializer<ConfigurableApplicationContext> {
        @Override
        public void initialize(ConfigurableApplicationContext context) {
            connect(context, Ports.LOOPBACK + ":" + Ports.free());
        }
    }

    public EmbeddedServers() {
        this(null);
    }

    private EmbeddedServers(@Nullable Path consoleJar) {
        this.consoleJar = consoleJar;
    }

    /**
     * Also runs the console on the application's database, from when the application is ready until it closes. It prints
     * a link that signs you in, and a line for the CLI.
     *
     * @throws IllegalStateException unless {@code dev.onceward:console}, with the classifier {@code exec}, is on the class
     *     path
     */
    public static EmbeddedServers withConsole() {
        return new EmbeddedServers(ConsoleJar.find());
    }

    /** A bearer token that Onceward accepts, and so does the application's own resource server. */
    public static String token(Caller caller, String... scopes) {
        return ISSUER.issuer().token(caller.tenant(), caller.subject(), scopes);
    }

    /** The same with further claims, such as the roles that the application's own rules read. */
    public static String token(Caller caller, Map<String, ?> claims) {
        ObjectNode all = ISSUER.issuer().claims(caller.tenant(), caller.subject());
        all.setAll(Json.MAPPER.<ObjectNode>valueToTree(claims));
        return ISSUER.issuer().sign("JWT", all.toString());
    }

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        KAFKA.obtain().awaitReady();
        Launch launch = connect(context, KAFKA.obtain().bootstrapServers());
        if (consoleJar != null) {
            new ConsoleCompanion(consoleJar, STACK, ISSUER.issuer(), launch).accompany(context);
        }
    }

    private static Launch connect(ConfigurableApplicationContext context, String kafka) {
        Launch launch = Launch.on(POSTGRES.newDatabase(), kafka);
        Map<String, Object> settings = new HashMap<>(launch.environment());
        settings.putAll(ISSUER.environment());
        // Two applications in one JVM must not take each other's messages.
        String name = "onceward-" + UUID.randomUUID();
        settings.putAll(
                Map.of("ONCEWARD_KAFKA_TOPIC", name, "ONCEWARD_KAFKA_GROUP", name, "SERVER_ADDRESS", Ports.LOOPBACK));

        // The end of this name makes Boot read the keys as it reads the environment's.
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("embedded-systemEnvironment", settings));
        return launch.with("onceward.kafka.topic", name).with("onceward.kafka.group", name);
    }
}
