package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.onceward.handler.Caller;
import dev.onceward.handler.CommandState;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Commands;
import dev.onceward.handler.KeyReusedException;
import dev.onceward.handler.Outcome;
import dev.onceward.handler.Ticket;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.Ending;
import dev.onceward.schema.State;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.AssertTrue;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What code submits must reach the handler unchanged, and stay a retry across releases and JVMs. */
@OncewardTest
class PayloadsFromCodeTest {
    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Application {}

    record First(String name) {}

    record Later(@JsonAlias("name") String title, String note, List<String> tags) {
        Later {
            tags = tags == null ? List.of() : tags;
        }
    }

    record WithOptional(String name, String note) {}

    record Card(
            @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
            String number,

            BigDecimal amount) {
        @AssertTrue
        public boolean isPlausible() {
            return !number.isEmpty();
        }
    }

    record WithIgnored(String name, @JsonIgnore String fromThePath) {}

    record WithReadOnly(
            String name,

            @JsonProperty(access = JsonProperty.Access.READ_ONLY)
            Integer id) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    sealed interface Shape {}

    record Circle(Optional<Integer> radius, OffsetDateTime at) implements Shape {}

    record Nested(
            Set<Shape> shapes,
            Map<String, String> byName,
            @JsonUnwrapped First first) {}

    record Tagged(Set<String> tags) {}

    static final class Settable {
        public String currency = "EUR";
    }

    static final class NoGetter {
        @SuppressWarnings("UnusedVariable")
        private final int cents;

        @JsonCreator
        NoGetter(@JsonProperty("cents") int cents) {
            this.cents = cents;
        }
    }

    @Autowired
    Commands commands;

    @Autowired
    JdbcClient jdbc;

    private final String key = UUID.randomUUID().toString();

    @Test
    void aReleaseThatAddsOrRenamesMembersStillSeesARetry() {
        UUID id = submit(new First("a")).id();
        assertThat(submit(new Later("a", null, null)).id()).isEqualTo(id);
        assertThatThrownBy(() -> submit(new Later("a", "set", null))).isInstanceOf(KeyReusedException.class);

        jdbc.sql("update onceward.commands set request = null where id = ?")
                .param(id)
                .update();
        assertThat(submit(new WithOptional("a", null)).id())
                .as("after the purge")
                .isEqualTo(id);
    }

    @Test
    void theRequestHoldsWhatTheClassReads() {
        var noCurrency = new Settable();
        noCurrency.currency = null;
        assertThat(requestOf(new Card("4111", new BigDecimal("1.50"))))
                .isEqualTo("{\"number\":\"4111\",\"amount\":1.50}");
        assertThat(requestOf(noCurrency)).isEqualTo("{\"currency\":null}");
        assertThat(requestOf(new NoGetter(5))).isEqualTo("{\"cents\":5}");
    }

    @Test
    void nestedValuesAreReadBackEqual() {
        var nested = new Nested(
                Set.of(
                        new Circle(Optional.of(1), OffsetDateTime.parse("2027-01-01T10:00+03:00")),
                        new Circle(Optional.empty(), null)),
                Collections.singletonMap("ünïcode 😀", null),
                new First("a"));
        assertThat(Json.MAPPER.readValue(requestOf(nested), Nested.class)).isEqualTo(nested);
    }

    @Test
    void aValueThatTheHandlerWouldNotGetIsRefused() {
        assertThatThrownBy(() -> submit(new WithIgnored("a", "set")))
                .hasMessageContaining("WithIgnored.fromThePath has a value");
        assertThatThrownBy(() -> submit(new WithReadOnly("a", 1))).hasMessageContaining("WithReadOnly.id has a value");
        assertThat(List.of(requestOf(new WithIgnored("a", null)), requestOf(new WithReadOnly("a", null))))
                .containsOnly("{\"name\":\"a\"}");
    }

    @Test
    void aResultThatCouldNotBeReadBackIsRefusedBeforeAnythingIsStored() {
        for (Class<?> result : List.of(Void.class, Runnable.class)) {
            var type = CommandType.internal("any", First.class, result);
            assertThatThrownBy(() -> commands.submit(type, TestEngine.CALLER, key, new First("a")))
                    .hasMessageContaining("The result of any, " + result.getName());
            assertThat(commands.find(type, TestEngine.CALLER, key)).isEmpty();
        }
    }

    @Test
    void aResultKeepsItsReadOnlyMembers() {
        var outcome = Outcome.succeeded(new WithReadOnly("a", 1));
        assertThat(Ending.of(outcome).read(WithReadOnly.class)).isEqualTo(outcome);
    }

    @Test
    void aRejectionRefusesWhatClientsWouldMisread() {
        Outcome<First> rejection = Outcome.rejected("no", "");
        assertThatThrownBy(() -> rejection.withStatus(429)).hasMessageContaining("402, 404, 409 or 422");
        assertThatThrownBy(() -> rejection.with("retryable", true)).hasMessageContaining("Choose another name");
    }

    @Test
    void onlyASetThatHasAnOrderKeepsIt() {
        assertThat(requestOf(new Tagged(new HashSet<>(List.of("p", "a"))))).isEqualTo("{\"tags\":[\"a\",\"p\"]}");
        assertThat(requestOf(new Tagged(new LinkedHashSet<>(List.of("p", "a")))))
                .isEqualTo("{\"tags\":[\"p\",\"a\"]}");
    }

    @Test
    void whatARouteWouldRefuseIsRefused() {
        for (Object payload : List.of(
                new Card("", BigDecimal.ONE),
                new First("\0"),
                new First("\uD800"),
                new First("a".repeat(300_000)),
                "no object")) {
            assertThatThrownBy(() -> submit(payload)).isInstanceOf(ConstraintViolationException.class);
        }
        var type = CommandType.internal("any", First.class, First.class);
        assertThatThrownBy(() -> commands.submit(type, TestEngine.CALLER, "", new First("a")))
                .hasMessageContaining("1 to 255");
        assertThatThrownBy(() -> commands.submit(type, new Caller("", "a"), key, new First("a")))
                .hasMessageContaining("tenant");
        assertThat(commands.find(type, TestEngine.CALLER, key)).isEmpty();
    }

    @Test
    void aTicketHasAStateForEachOfTheRecords() {
        assertThat(Arrays.toString(CommandState.values())).isEqualTo(Arrays.toString(State.values()));
    }

    private String requestOf(Object payload) {
        return jdbc.sql("select convert_from(request, 'UTF8') from onceward.commands where id = ?")
                .param(submit(UUID.randomUUID().toString(), payload).id())
                .query(String.class)
                .single();
    }

    private Ticket<First> submit(Object payload) {
        return submit(key, payload);
    }

    @SuppressWarnings("unchecked")
    private <P> Ticket<First> submit(String underKey, P payload) {
        return commands.submit(
                CommandType.internal("any", (Class<P>) payload.getClass(), First.class),
                TestEngine.CALLER,
                underKey,
                payload);
    }
}
