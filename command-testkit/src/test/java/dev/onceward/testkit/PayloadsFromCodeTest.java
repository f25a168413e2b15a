package dev.onceward.testkit;
import dev.onceward.handler.Commands;
import dev.onceward.handler.Caller;
import dev.onceward.schema.State;
import dev.onceward.handler.Ticket;
import dev.onceward.handler.KeyReusedException;
import dev.onceward.handler.CommandState;
import dev.onceward.handler.CommandType;
import java.util.Set;
import java.util.UUID;
import java.util.Arrays;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.HashSet;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.AssertTrue;
import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;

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

    record Card(@JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String number, BigDecimal amount) {
        @AssertTrue
        public boolean isPlausible() {
            return !number.isEmpty();
        }
    }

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

        jdbc.sql("update onceward.commands set request = null where id = ?").param(id).update();
        assertThat(submit(new WithOptional("a", null)).id()).as("after the purge").isEqualTo(id);
    }

    @Test
    void theRequestHoldsWhatTheClassReads() {
        var noCurrency = new Settable();
        noCurrency.currency = null;
        assertThat(requestOf(new Card("4111", new BigDecimal("1.50")))).isEqualTo("{\"number\":\"4111\",\"amount\":1.50}");
        assertThat(requestOf(noCurrency)).isEqualTo("{\"currency\":null}");
        assertThat(requestOf(new NoGetter(5))).isEqualTo("{\"cents\":5}");
    }

    @Test
    void onlyASetThatHasAnOrderKeepsIt() {
        assertThat(requestOf(new Tagged(new HashSet<>(List.of("p", "a"))))).isEqualTo("{\"tags\":[\"a\",\"p\"]}");
        assertThat(requestOf(new Tagged(new LinkedHashSet<>(List.of("p", "a"))))).isEqualTo("{\"tags\":[\"p\",\"a\"]}");
    }

    @Test
    void whatARouteWouldRefuseIsRefused() {
        for (Object payload : List.of(new Card("", BigDecimal.ONE), new First("\0"), new First("\uD800"), new First("a".repeat(300_000)), "no object")) {
            assertThatThrownBy(() -> submit(payload)).isInstanceOf(ConstraintViolationException.class);
        }
        var type = CommandType.internal("any", First.class, First.class);
        assertThatThrownBy(() -> commands.submit(type, TestEngine.CALLER, "", new First("a"))).hasMessageContaining("1 to 255");
        assertThatThrownBy(() -> commands.submit(type, new Caller("", "a"), key, new First("a"))).hasMessageContaining("tenant");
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
        return commands.submit(CommandType.internal("any", (Class<P>) payload.getClass(), First.class), TestEngine.CALLER, underKey, payload);
    }
}
