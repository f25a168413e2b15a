package dev.onceward.systemtests.deploying;

import static dev.onceward.systemtests.fixture.Requests.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Broker;
import dev.onceward.embedded.JavaProcess;
import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.Stack;
import dev.onceward.systemtests.fixture.PlainBrowser;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs what the Compose file would, as plain processes: it needs {@code docker-compose}, and no Docker engine. */
@Tag("installed")
class ComposeTest {
    private static final List<String> OURS = List.of("issuer", "api", "processor", "console", "gateway");
    private static final Map<String, JavaProcess> RUNNING = new LinkedHashMap<>();

    private static ComposeFile compose;
    private static Stack stack;

    @BeforeAll
    static void up() throws Exception {
        compose = new ComposeFile();
        stack = Stack.temporary(JavaProcess.QUICK_START);
        startPostgres();
        RUNNING.put("kafka", startKafka());
        OURS.forEach(service -> RUNNING.put(service, run(service, compose.command(service))));
        for (String service : OURS) {
            var check = new ApiClient(URI.create(compose.healthCheckUrl(service)), Map.of());
            Patience.until(service + " to pass its health check", Duration.ofMinutes(4), () -> {
                RUNNING.values().forEach(JavaProcess::requireAlive);
                return check.send("GET", "", null)
                        .handle((reply, failure) -> reply != null && reply.status() == 200)
                        .join();
            });
        }
    }

    @AfterAll
    static void down() {
        RUNNING.values().forEach(JavaProcess::kill);
        if (stack != null) {
            stack.close();
        }
    }

    @Test
    void theIssuersTokenPlacesAnOrderOnceThroughTheApiAndTheGateway() {
        String token = onceward("token");
        Reply placed = ApiClient.of(address("api"), token).waiting(25).post("/orders", "composed", order(1));
        assertThat(placed.status()).as(placed.body()).isEqualTo(201);
        Reply again = ApiClient.of(address("gateway"), token).post("/orders", "composed", order(1));
        assertThat(again.status()).isEqualTo(200);
        assertThat(again.body()).isEqualTo(placed.body());
        assertThat(onceward("replay")).contains("final: 1");
    }

    @Test
    void theIssuersLinkSignsInToTheConsoleAndIsInNoLog() {
        String link = onceward("console");
        assertThat(new PlainBrowser().signIn(link, address("console"))).contains("local-administrator");
        assertThat(RUNNING.values())
                .noneMatch(process -> process.log().contains(link.substring(link.indexOf('=') + 1)));
    }

    @Test
    void theIssuersTokenOpensTheConsolesJsonApi() {
        String token = onceward("token", "--scope", "onceward.admin");
        assertThat(ApiClient.of(address("console"), token).get("/api/overview").status())
                .isEqualTo(200);
    }

    @Test
    void theSigningKeyLiesInAVolumeThatOnlyItsOwnerReads() throws IOException {
        Path volume = Path.of(compose.services.at("/issuer/volumes/0/target").asString());
        Path local = home("issuer").resolve(Path.of("/home/onceward").relativize(volume));
        assertThat(local.resolve("signing-key.json")).exists();
        assertThat(Files.getPosixFilePermissions(local)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void everyServiceHasAHealthCheckAndPublishesOnLoopbackAlone() {
        assertThat(compose.services.values()).hasSizeGreaterThan(OURS.size()).allSatisfy(service -> {
            assertThat(service.at("/healthcheck/test").values()).isNotEmpty();
            assertThat(service.path("ports").values())
                    .allMatch(port -> port.path("host_ip").asString("").equals(Ports.LOOPBACK));
        });
    }

    // On loopback, a wrong host would work as well as the right one.
    @Test
    void aContainerCallsEachPortOnTheServiceThatHasIt() {
        assertThat(OURS.stream()
                        .flatMap(service -> compose.services
                                .path(service)
                                .path("environment")
                                .propertyStream())
                        .filter(variable -> !variable.getKey().endsWith("AUTHORIZATION_URI"))
                        .flatMap(variable -> ComposeFile.SOCKET
                                .matcher(variable.getValue().asString())
                                .results())
                        .map(MatchResult::group))
                .containsOnly("postgres:5432", "kafka:9092", "issuer:8070", "api:8080");
    }

    @Test
    void everyMountedFolderExists() {
        assertThat(compose.services
                        .valueStream()
                        .flatMap(service -> service.path("volumes").valueStream())
                        .filter(volume -> volume.path("type").asString().equals("bind")))
                .isNotEmpty()
                .allSatisfy(volume ->
                        assertThat(Path.of(volume.path("source").asString())).isDirectory());
    }

    // What the image's entry point does with these variables.
    private static void startPostgres() {
        Postgres postgres = stack.startPostgres();
        compose.move(5432, postgres.port());
        Map<String, String> given = compose.environment("postgres");
        Stream.of(
                        "create role %s superuser login password '%s'"
                                .formatted(given.get("POSTGRES_USER"), given.get("POSTGRES_PASSWORD")),
                        "create database " + given.get("POSTGRES_DB"))
                .forEach(sql -> postgres.address().jdbc().sql(sql).update());
    }

    // The same: KAFKA_NODE_ID becomes node.id.
    private static JavaProcess startKafka() throws IOException {
        Map<String, String> given = new HashMap<>(compose.environment("kafka"));
        String cluster = given.remove("CLUSTER_ID");
        String heap = given.remove("KAFKA_HEAP_OPTS");
        given.computeIfPresent("KAFKA_LOG_DIRS", (name, folder) -> home("kafka") + folder);
        var settings = new Properties();
        given.forEach((name, value) -> settings.put(
                name.substring("KAFKA_".length()).toLowerCase(Locale.ROOT).replace('_', '.'), value));
        Path file = home("kafka").resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        List<String> options = List.of(heap, "-Dlogback.configurationFile=dev/onceward/embedded/broker-logging.xml");
        return start("kafka", Map.of(), options, JavaProcess.ownClass(Broker.class), List.of(file.toString(), cluster));
    }

    /** As {@code docker compose exec issuer onceward} would. */
    private static String onceward(String... arguments) {
        JavaProcess command = run("issuer", List.of(arguments));
        assertThat(command.awaitExit()).as(command::log).isZero();
        return command.log().strip();
    }

    private static JavaProcess run(String service, List<String> arguments) {
        Map<String, String> environment = new HashMap<>(compose.environment(service));
        // In a container they listen on every interface.
        environment.putAll(Map.of("SERVER_ADDRESS", Ports.LOOPBACK, "MANAGEMENT_SERVER_ADDRESS", Ports.LOOPBACK));
        List<String> options = List.of("-Djava.io.tmpdir=" + home(service));
        List<String> jar =
                List.of("-jar", Stack.execJar(compose.module(service)).toString());
        return start(service, environment, options, jar, arguments);
    }

    private static JavaProcess start(
            String service,
            Map<String, String> environment,
            List<String> options,
            List<String> program,
            List<String> arguments) {
        List<String> all = Stream.of(JavaProcess.QUICK_START, options, program, arguments)
                .flatMap(List::stream)
                .toList();
        // The log's folder is also its working folder.
        var process = new JavaProcess(all, environment, home(service).resolve(UUID.randomUUID() + ".log"));
        process.start();
        return process;
    }

    private static Path home(String service) {
        return Patience.unchecked(() -> Files.createDirectories(stack.folder().resolve("home-" + service)));
    }

    private static URI address(String service) {
        return ApiClient.onLoopback(compose.publishedPort(service));
    }
}
