package dev.onceward.schema;

import dev.onceward.handler.Migrations;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Migrator;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;

/** Gives both services a migrated database. */
@AutoConfiguration
@EnableConfigurationProperties({RetentionSettings.class, SchemaAutoConfiguration.MigrationSettings.class})
public class SchemaAutoConfiguration {

    /**
     * How the schema is kept up to date.
     *
     * @param enabled Whether to migrate Onceward's and the packs' tables at start.
     */
    @ConfigurationProperties(prefix = "onceward.migrations", ignoreUnknownFields = false)
    public record MigrationSettings(@DefaultValue("true") boolean enabled) {}

    // After the application's own migrations: its Flyway refuses a schema that a pack has filled first.
    @Bean
    @DependsOnDatabaseInitialization
    Database oncewardDatabase(DataSource dataSource, MigrationSettings settings, ObjectProvider<Migrations> packs) {
        if (settings.enabled()) {
            Migrator.migrate(dataSource, packs.orderedStream().toList());
        }
        return new Database(dataSource);
    }

    @Bean
    HealthIndicator oncewardPostgresHealthIndicator(Database database) {
        return () -> (database.isReachable() ? Health.up() : Health.down()).build();
    }
}
