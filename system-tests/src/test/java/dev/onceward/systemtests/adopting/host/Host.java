package dev.onceward.systemtests.adopting.host;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.DiscoverableIssuer;
import dev.onceward.embedded.Launch;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import dev.onceward.orders.OrdersAutoConfiguration;
import dev.onceward.systemtests.fixture.Servers;
import dev.onceward.systemtests.pack.ProbePack;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application with JSON settings, a Kafka producer, Flyway, Spring Security and JPA of its own. */
@SpringBootConfiguration
@EnableAutoConfiguration(exclude = {ProbePack.class, OrdersAutoConfiguration.class})
@Import({Host.OwnController.class, Host.NoteHandler.class, Rules.class})
public class Host {
    public static final CommandType<WriteNote, WriteNote> TYPE =
            CommandType.of("write-note", "/notes", WriteNote.class, WriteNote.class);

    public static final DiscoverableIssuer ISSUER = new DiscoverableIssuer(Servers.STACK.folder());

    public record WriteNote(String noteText) {}

    @Entity(name = "Note")
    public static class Note {
        @Id
        UUID id;

        String text;
    }

    @RestController
    static class OwnController {
        @GetMapping({"/own", "/notes"})
        WriteNote own() {
            return new WriteNote("ours");
        }
    }

    public record NoteHandler(EntityManager entities) implements Handler<WriteNote, WriteNote> {
        @Override
        public CommandType<WriteNote, WriteNote> type() {
            return TYPE;
        }

        @Override
        public Outcome<WriteNote> handle(Command<WriteNote> command) {
            var note = new Note();
            note.id = command.id();
            note.text = command.payload().noteText();
            entities.persist(note);
            if (note.text.startsWith("flushes")) {
                entities.flush();
            }
            Assert.state(!note.text.endsWith("throws"), "Told to");
            return note.text.endsWith("rejects")
                    ? Outcome.rejected("told-to", "")
                    : Outcome.succeeded(command.payload());
        }
    }

    /** A client with no credentials. */
    public static ApiClient client(ApplicationContext host) {
        int port = host.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        return new ApiClient(ApiClient.onLoopback(port), Map.of("Content-Type", "application/json"));
    }

    public static ApiClient client(ApplicationContext host, String subject, String... scopes) {
        return client(host).with("Authorization", "Bearer " + ISSUER.issuer().token("acme", subject, scopes));
    }

    /** Starts it in this JVM, with more beans. */
    public static ConfigurableApplicationContext start(Launch launch, Class<?>... more) {
        Map<String, Object> environment = new HashMap<>(launch.environment());
        environment.putAll(ISSUER.environment());
        return new SpringApplicationBuilder(Host.class)
                .sources(more)
                .initializers(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource("site-systemEnvironment", environment)))
                .properties(new HashMap<String, Object>(launch.settings()))
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "logging.level.root=warn",
                        // As is usual with JPA. Our statements outside a transaction must commit all the same.
                        "spring.datasource.hikari.auto-commit=false",
                        "spring.jackson.property-naming-strategy=SNAKE_CASE",
                        "spring.kafka.producer.acks=1",
                        "spring.kafka.producer.transaction-id-prefix=host-")
                .run();
    }
}
