package dev.onceward.cli;

import dev.onceward.kafka.KafkaClientsAutoConfiguration;
import dev.onceward.schema.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertiesPropertySource;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.UnmatchedArgsBinding;

/** The database and the Kafka that Spring's usual settings name or, if they name neither, those of the local stack. */
final class Installation {
    private static final String DATABASE = "spring.datasource.url";

    @ImportAutoConfiguration({
        DataSourceAutoConfiguration.class,
        SslAutoConfiguration.class,
        KafkaAutoConfiguration.class,
        KafkaClientsAutoConfiguration.class
    })
    static final class Connections {}

    @Mixin
    DataFolder data;

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    void takeSettingsAsArguments(CommandLine.Model.CommandSpec command) {
        command.addUnmatchedArgsBinding(UnmatchedArgsBinding.forStringArrayConsumer(new CommandLine.Model.ISetter() {
            @Override
            public <T> T set(T unmatched) {
                if (unmatched instanceof String[] arguments) {
                    settings.addAll(List.of(arguments));
                }
                return unmatched;
            }
        }));
    }

    private final List<String> settings = new ArrayList<>();

    ConfigurableApplicationContext connect() {
        settings.forEach(setting ->
                Assert.state(setting.matches("--(spring|onceward)\\..+=.*"), "Unknown argument: " + setting));
        var application = new SpringApplication(Connections.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setBannerMode(Banner.Mode.OFF);
        application.addInitializers(context -> fallBackToLocalStack(context.getEnvironment()));
        return application.run(settings.toArray(String[]::new));
    }

    static Database database(ConfigurableApplicationContext connections) {
        return new Database(connections.getBean(DataSource.class));
    }

    private void fallBackToLocalStack(ConfigurableEnvironment environment) {
        if (environment.containsProperty(DATABASE)) {
            return;
        }
        Properties local = data.connections()
                .filter(running -> !environment.containsProperty("spring.kafka.bootstrap-servers"))
                .orElseThrow(
                        () -> new IllegalStateException(
                                "Set SPRING_DATASOURCE_URL and SPRING_KAFKA_BOOTSTRAP_SERVERS, or neither with ./onceward up running."));
        environment.getPropertySources().addLast(new PropertiesPropertySource("local stack", local));
    }
}
