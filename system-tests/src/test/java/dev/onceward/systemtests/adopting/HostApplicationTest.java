package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onceward.api.CallerResolver;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.handler.Caller;
import dev.onceward.handler.CommandType;
import dev.onceward.systemtests.adopting.host.Host;
import dev.onceward.systemtests.fixture.Site;
import dev.onceward.systemtests.pack.Probe;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.StringSerializer;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

class HostApplicationTest {
    @AutoClose
    private static final Site SITE = new Site();

    @AutoClose
    private static final ConfigurableApplicationContext HOST = Host.start(SITE.launch);

    private final ApiClient caller = Host.client(HOST, "alice");
    private final ApiClient anyone = Host.client(HOST);
    private final ApiClient user = withPassword(anyone, "user");

    @Test
    void itsEndpointsStayBehindItsOwnSecurity() {
        assertThat(HOST.getBeanNamesForType(SecurityFilterChain.class)).containsExactly("ownChain");
        for (String path : List.of("/own", "/notes")) {
            assertThat(List.of(anyone.get(path), caller.get(path), user.get(path)))
                    .extracting(Reply::status)
                    .containsExactly(401, 200, 200);
        }
    }

    @Test
    void itsRulesGuardTheCommandsPathsToo() {
        ApiClient admin = Host.client(HOST, "alice", "admin");
        String key = newKey();

        assertThat(List.of(
                        caller.post("/refunds", key, SUCCEED.json()),
                        admin.post("/closed", key, SUCCEED.json()),
                        anyone.post("/refunds", key, SUCCEED.json())))
                .extracting(Reply::status)
                .containsExactly(403, 403, 401);
        assertProblem(anyone.post("/open", key, SUCCEED.json()), 401, "unauthenticated");
        assertThat(SITE.records(key)).isZero();

        Reply refund = admin.post("/refunds", key, SUCCEED.json());
        assertThat(refund.status()).isEqualTo(202);
        assertThat(refund.header("X-Content-Type-Options"))
                .as("its security's headers")
                .isEqualTo("nosniff");
        assertThat(admin.send("POST", refund.location() + "/cancel", null)
                        .join()
                        .status())
                .isEqualTo(403);
    }

    static class CallersByName {
        @Bean
        CallerResolver callers() {
            return authentication ->
                    authentication.getName().equals("guest") ? null : new Caller("staff", authentication.getName());
        }
    }

    @Test
    void aSignInThatIsNoJwtNeedsACallerResolver() {
        String key = newKey();

        assertProblem(user.post("/notes", key, "{}"), 403, "forbidden");

        try (var site = new Site();
                var host = Host.start(site.launch, CallersByName.class)) {
            Reply note = withPassword(Host.client(host), "bob").waiting(25).post("/notes", key, "{\"noteText\":\"a\"}");

            assertThat(note.status()).isEqualTo(201);
            assertProblem(withPassword(Host.client(host), "eve").get(note.location()), 404, "command-not-found");
            assertProblem(withPassword(Host.client(host), "guest").post("/notes", key, "{}"), 403, "forbidden");
        }
    }

    @Test
    void itsJsonSettingsAndOursLeaveEachOtherAlone() {
        assertThat(user.get("/own").body()).isEqualTo("{\"note_text\":\"ours\"}");
        assertThat(HOST.getBean(JsonMapper.class)
                        .readValue("{\"note_text\":12,\"unknown\":1}", Host.WriteNote.class)
                        .noteText())
                .isEqualTo("12");
        assertThat(caller.waiting(25)
                        .post("/notes", newKey(), "{\"noteText\":\"a\"}")
                        .body())
                .isEqualTo("{\"noteText\":\"a\"}");
    }

    @Test
    void itsKafkaProducerAndItsFlywayAreItsOwn() {
        KafkaTemplate<?, ?> template = HOST.getBean(KafkaTemplate.class);
        assertThat(template.isTransactional()).isTrue();
        assertThat(template.getProducerFactory().getConfigurationProperties())
                .containsEntry("acks", "1")
                .containsEntry("value.serializer", StringSerializer.class)
                .doesNotContainKey("max.block.ms");
        assertThat(HOST.getBean(Flyway.class).info().all())
                .extracting(migration -> migration.getDescription())
                .containsExactly("notes");
        assertThat(SITE.database
                        .jdbc()
                        .sql("select tablename from pg_tables where schemaname = 'public'")
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrder("note", "flyway_schema_history");
    }

    @ParameterizedTest
    @CsvSource({
        "succeeds, succeeded, 1",
        "rejects, rejected, 0",
        "flushes and rejects, rejected, 0",
        "flushes and throws, pending, 0",
        "fails at flush, pending, 0"
    })
    void aJpaHandlerCommitsAndRollsBackWithTheClaim(String text, String state, int notes) {
        UUID id = caller.post("/notes", newKey(), "{\"noteText\":\"" + text + "\"}")
                .commandId();
        eventually(() -> assertThat((int) SITE.recordOf(id).get("attempts")).isPositive());
        assertThat(SITE.recordOf(id)).containsEntry("state", state);
        assertThat(SITE.database.count("select count(*) from note where id = ?", id))
                .isEqualTo(notes);
    }

    static class SecondHandler {
        @Bean
        Host.NoteHandler another() {
            return new Host.NoteHandler(null);
        }
    }

    static class SecondTypeAtThePath {
        @Bean
        CommandType<Probe, Probe> another() {
            return CommandType.of("other", "/notes", Probe.class, Probe.class);
        }
    }

    @RestController
    static class ControllerAtThePath {
        @PostMapping("/notes")
        void post() {}
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(SecondHandler.class, "handle write-note. Remove one"),
                Arguments.of(SecondTypeAtThePath.class, "Two command types have the path /notes"),
                Arguments.of(ControllerAtThePath.class, "maps /notes, which Onceward answers"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeInItsSetUpStopsTheStartAndSaysWhatToChange(Class<?> mistake, String message) {
        assertThatThrownBy(() -> Host.start(SITE.launch, mistake)).hasStackTraceContaining(message);
    }

    private static ApiClient withPassword(ApiClient client, String name) {
        return client.with(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString((name + ":secret").getBytes(UTF_8)));
    }
}
