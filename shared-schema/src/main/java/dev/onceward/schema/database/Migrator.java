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
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;

/**
 * Migrates our schema and the packs' tables in one transaction, under one lock. Services that start together take
 * turns, and Flyway's session settings cannot leak to other clients of a PgBouncer.
 */
public final class Migrator {
    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('onceward migrations'))";
    private static final Set<String> TRANSACTION_ENDINGS = Set.of("commit", "setAutoCommit");

    private Migrator() {}

    public static void migrate(DataSource dataSource, List<Migrations> packs) {
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            String product = connection.getMetaData().getDatabaseProductName();
            Assert.state(
                    product.equals("PostgreSQL"),
                    "Onceward needs PostgreSQL, not " + product + ". Set spring.datasource.url.");
            connection.setNetworkTimeout(Runnable::run, 0); // A migration, or the wait for another's, may take long.
            connection.setAutoCommit(false);
            statement.execute(LOCK);
            var pinned = new SingleConnectionDataSource(neverCommitting(connection), true);
            Flyway.configure()
                    .dataSource(pinned)
                    .schemas("onceward")
                    .locations("classpath:dev/onceward/schema/migrations")
                    .load()
                    .migrate();
            statement.execute("reset search_path");
            for (Migrations pack : packs) {
                Flyway.configure()
                        .dataSource(pinned)
                        .table(pack.pack() + "_schema_history")
                        .locations(pack.location())
                        .failOnMissingLocations(true)
                        // The packs share a schema, so it is rarely empty.
                        .baselineOnMigrate(true)
                        .baselineVersion("0")
                        .load()
                        .migrate();
            }
            statement.execute("reset search_path");
            connection.commit();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Migrating the database", null, e);
        }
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
