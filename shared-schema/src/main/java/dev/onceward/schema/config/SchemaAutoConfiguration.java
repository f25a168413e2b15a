package dev.onceward.schema.config;

import dev.onceward.handler.Migrations;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.DatabaseHealth;
import dev.onceward.schema.database.IndexBuilder;
import dev.onceward.schema.database.Migrator;
import dev.onceward.schema.database.PrimaryFinder;
import dev.onceward.schema.database.SearchPath;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.LazyInitializationExcludeFilter;
import org.springframework.boot.autoconfigure.AbstractDependsOnBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.DependsOn;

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

    /** Stands for the search path having been put right. */
    record SearchPathIsSet() {}

    @Bean
    SearchPathIsSet oncewardSearchPath(DataSource dataSource, MigrationSettings settings) {
        if (settings.enabled()) {
            SearchPath.keepPublicFirst(dataSource);
        }
        return new SearchPathIsSet();
    }

    // The application's Flyway looks for its history in the first schema of the path.
    @Bean
    static BeanFactoryPostProcessor oncewardSearchPathBeforeFlyway() {
        return new AbstractDependsOnBeanFactoryPostProcessor(Flyway.class, SearchPathIsSet.class) {};
    }

    // Our beans count, watch and relay in the background, where nobody asks for them.
    @Bean
    static LazyInitializationExcludeFilter oncewardIsEager() {
        return (name, definition, type) -> name.startsWith("onceward");
    }

    // After the application's own migrations: its Flyway refuses a schema that a pack has filled first.
    @Bean
    @DependsOn("oncewardSearchPath")
    @DependsOnDatabaseInitialization
    Database oncewardDatabase(DataSource dataSource, MigrationSettings settings, ObjectProvider<Migrations> packs) {
        if (settings.enabled()) {
            Migrator.migrate(dataSource, packs.orderedStream().toList());
        }
        var database = new Database(dataSource);
        new DatabaseHealth(database).requireFitToStart();
        return database;
    }

    @Bean
    IndexBuilder oncewardIndexBuilder(Database database, MigrationSettings settings, ObjectProvider<Migrations> packs)
            throws IOException {
        Stream<String> locations =
                Stream.concat(Stream.of(Migrator.LOCATION), packs.stream().map(Migrations::location));
        return new IndexBuilder(database, settings.enabled() ? locations.toList() : List.of());
    }

    @Bean
    PrimaryFinder oncewardPrimaryFinder(Database database) {
        return new PrimaryFinder(database);
    }

    @Bean
    HealthIndicator oncewardPostgresHealthIndicator(Database database) {
        var health = new DatabaseHealth(database);
        return () -> (health.isReady() ? Health.up() : Health.down()).build();
    }
}
