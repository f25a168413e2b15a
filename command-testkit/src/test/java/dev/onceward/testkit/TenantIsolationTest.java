package dev.onceward.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.handler.Caller;
import dev.onceward.handler.Command;
import dev.onceward.handler.CommandType;
import dev.onceward.handler.Handler;
import dev.onceward.handler.Outcome;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The two ways in docs/tenancy.md that leave it to PostgreSQL. The handlers' role has no right to the schema onceward. */
@OncewardTest
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TenantIsolationTest {
    private static final Caller ACME = new Caller("acme", "alice");
    private static final Caller GLOBEX = new Caller("globex", "alice");

    private static final String POLICY = """
            create role tenant_user;
            grant tenant_user to current_user;

            create table notes (tenant text not null default current_setting('app.tenant'), text text not null);
            alter table notes enable row level security;
            create policy own_rows on notes using (tenant = current_setting('app.tenant'));
            grant select, insert on notes to tenant_user;
            """;

    private static final String SCHEMAS = """
            create schema tenant_acme create table notes (text text not null);
            create schema tenant_globex create table notes (text text not null);
            """;

    record Note(String text) {}

    record Notes(List<String> texts) {}

    record WithRowSecurity(JdbcClient jdbc) implements Handler<Note, Notes> {
        static final CommandType<Note, Notes> TYPE = CommandType.internal("row-note", Note.class, Notes.class);

        @Override
        public CommandType<Note, Notes> type() {
            return TYPE;
        }

        @Override
        public Outcome<Notes> handle(Command<Note> command) {
            jdbc.sql("select set_config('role', 'tenant_user', true), set_config('app.tenant', ?, true)")
                    .param(command.caller().tenant())
                    .query()
                    .singleRow();
            return addAndList(jdbc, command.payload());
        }
    }

    record WithOwnSchema(JdbcClient jdbc) implements Handler<Note, Notes> {
        static final CommandType<Note, Notes> TYPE = CommandType.internal("schema-note", Note.class, Notes.class);

        @Override
        public CommandType<Note, Notes> type() {
            return TYPE;
        }

        @Override
        public Outcome<Notes> handle(Command<Note> command) {
            jdbc.sql("select set_config('search_path', quote_ident(?), true)")
                    .param("tenant_" + command.caller().tenant())
                    .query()
                    .singleRow();
            return addAndList(jdbc, command.payload());
        }
    }

    @Configuration
    @EnableAutoConfiguration
    @Import({WithRowSecurity.class, WithOwnSchema.class})
    static class Application {}

    @Autowired
    TestEngine engine;

    @Autowired
    JdbcClient jdbc;

    @BeforeAll
    void createTables() {
        jdbc.sql(POLICY + SCHEMAS).update();
    }

    @Test
    void aPolicyShowsAHandlerItsTenantsRowsOnly() {
        assertThat(jdbc.sql("select has_schema_privilege('tenant_user', 'onceward', 'usage')")
                        .query(Boolean.class)
                        .single())
                .isFalse();
        assertEachSeesOnlyItsOwn(WithRowSecurity.TYPE);
        assertThat(column("select tenant || ' ' || text from notes"))
                .containsExactly("acme a1", "acme a2", "globex g1");
    }

    @Test
    void aSearchPathTakesAHandlerToItsTenantsSchema() {
        assertEachSeesOnlyItsOwn(WithOwnSchema.TYPE);
        assertThat(column("select text from tenant_acme.notes")).containsExactly("a1", "a2");
        assertThat(column("select text from tenant_globex.notes")).containsExactly("g1");
    }

    @Test
    void aTenantWithNoSchemaWritesNowhere() {
        assertThat(add(WithOwnSchema.TYPE, new Caller("initech", "alice"), "i1"))
                .isPending()
                .hasLastErrorContaining("\"notes\" does not exist");
    }

    private void assertEachSeesOnlyItsOwn(CommandType<Note, Notes> type) {
        assertThat(add(type, ACME, "a1")).hasSucceededWith(new Notes(List.of("a1")));
        assertThat(add(type, GLOBEX, "g1")).hasSucceededWith(new Notes(List.of("g1")));
        assertThat(add(type, ACME, "a2").deliver()).hasSucceededWith(new Notes(List.of("a1", "a2")));
    }

    private TestCommand<Notes> add(CommandType<Note, Notes> type, Caller caller, String text) {
        return engine.submit(caller, text, type, new Note(text)).deliver();
    }

    private List<String> column(String query) {
        return jdbc.sql(query + " order by 1").query(String.class).list();
    }

    private static Outcome<Notes> addAndList(JdbcClient jdbc, Note note) {
        jdbc.sql("insert into notes (text) values (?)").param(note.text()).update();
        return Outcome.succeeded(new Notes(jdbc.sql("select text from notes order by text")
                .query(String.class)
                .list()));
    }
}
