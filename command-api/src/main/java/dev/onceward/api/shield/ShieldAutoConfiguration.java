package dev.onceward.api.shield;

import dev.onceward.intake.records.DatabaseRecords;
import dev.onceward.intake.records.RecordSource;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.data.redis.connection.ReactiveRedisConnectionFactory;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Sets up the shield. Redis's classes are touched only if it is switched on, so nobody else needs them. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@EnableConfigurationProperties(ShieldAutoConfiguration.RedisSettings.class)
public class ShieldAutoConfiguration {
    private static final String CONNECTIONS =
            "org.springframework.data.redis.connection.ReactiveRedisConnectionFactory";

    /**
     * Redis as a shield. The connection comes from Spring's usual {@code spring.data.redis} settings.
     *
     * @param enabled Whether Redis answers retries of unfinished commands.
     */
    @ConfigurationProperties(prefix = "onceward.redis", ignoreUnknownFields = false)
    record RedisSettings(@DefaultValue("false") boolean enabled) {}

    @Bean
    @Primary
    @ConditionalOnBooleanProperty("onceward.redis.enabled")
    RecordSource oncewardShield(DatabaseRecords behind, BeanFactory beans, Database database, MeterRegistry meters) {
        Assert.state(
                ClassUtils.isPresent(CONNECTIONS, getClass().getClassLoader()),
                "onceward.redis.enabled needs the dependency spring-boot-starter-data-redis");
        return new RedisShield(behind, beans.getBean(ReactiveRedisConnectionFactory.class), database, meters);
    }
}
