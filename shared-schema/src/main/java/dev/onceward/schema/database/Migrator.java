package dev.onceward.schema.database;

import dev.onceward.handler.Migrations;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;

/**
 * Migrates our schema and the packs' tables in one transaction, under one lock. Services that start together take
 * turns, and Flyway's session settings cannot leak to other clients of a PgBouncer.
 */
public final class Migrator {
    public static final String LOCATION = "classpath:dev/onceward/schema/migrations";

    // At a stricter level, whoever waits for the lock would not see what its holder did.
    private static final String LOCK =
            "set transaction isolation level read committed; select pg_advisory_xact_lock(hashtext('onceward migrations'))";
    private static final Set<String> TRANSACTION_ENDINGS = Set.of("commit", "setAutoCommit");

    private Migrator() {}

    public static void migrate(DataSource dataSource, List<Migrations> packs) {
        underLock(dataSource, connection -> {
            JdbcClient jdbc = JdbcClient.create(connection);
            String usualPath = jdbc.sql("show search_path").query(String.class).single();
            Consumer<FluentConfiguration> migrate = flyway -> {
                flyway.dataSource(connection).load().migrate();
                // Flyway leaves its own path on the connection.
                jdbc.sql("select set_config('search_path', ?, false)")
                        .param(usualPath)
                        .query()
                        .singleValue();
            };
            migrate.accept(Flyway.configure().schemas("onceward").locations(LOCATION));
            packs.forEach(pack -> migrate.accept(configure(pack, jdbc)));
            return true;
        });
    }

    /** Gives the work one connection, and commits after it. */
    static <T> T underLock(DataSource dataSource, Function<DataSource, T> work) {
        // No time limit: a migration, or the wait for another's, may take long.
        try (Connection connection = dataSource.getConnection()) {
            String product = connection.getMetaData().getDatabaseProductName();
            Assert.state(
                    product.equals("PostgreSQL"),
                    "Onceward needs PostgreSQL, not " + product + ". Set spring.datasource.url.");
            try (var borrowed = new BorrowedConnection(connection, 0);
                    Statement statement = connection.createStatement()) {
                borrowed.autoCommit(false);
                statement.execute(LOCK);
                T result = work.apply(new SingleConnectionDataSource(neverCommitting(connection), true));
                borrowed.commit();
                return result;
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Migrating the database", null, e);
        }
    }

    private static FluentConfiguration configure(Migrations pack, JdbcClient jdbc) {
        String history = pack.pack() + "_schema_history";
        FluentConfiguration flyway = Flyway.configure()
                .table(history)
                .locations(pack.location())
                .failOnMissingLocations(true)
                // The packs share a schema, so it is rarely empty.
                .baselineOnMigrate(true)
                .baselineVersion("0");
        // For a user named onceward, an earlier release may have put the pack in our schema.
        boolean isInOurs = jdbc.sql("select to_regclass('onceward.' || quote_ident(?)) is not null")
                .param(history)
                .query(Boolean.class)
                .single();
        return isInOurs ? flyway.defaultSchema("onceward") : flyway;
    }

    private static Connection neverCommitting(Connection connection) {
        InvocationHandler calls = (proxy, method, arguments) -> {
            try {
                return TRANSACTION_ENDINGS.contains(method.getName()) ? null : method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        return (Connection)
                Proxy.newProxyInstance(Migrator.class.getClassLoader(), new Class<?>[] {Connection.class}, calls);
    }
}
