package dev.onceward.engine;

import dev.onceward.engine.external.CallJournal;
import dev.onceward.handler.CallerContext;
import dev.onceward.handler.CommandHandler;
import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs every handler bean of the application. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "onceward.processor.enabled", matchIfMissing = true)
@EnableConfigurationProperties(HandlerSettings.class)
public class EngineAutoConfiguration {

    @Bean
    Engine oncewardEngine(
            ObjectProvider<CommandHandler<?, ?>> handlers,
            HandlerSettings settings,
            Database database,
            PlatformTransactionManager transactionManager,
            ObjectProvider<CallJournal> journal,
            ObjectProvider<CallerContext> callerContext,
            MeterRegistry meters,
            Traces traces) {
        return new Engine(
                handlers.stream().toList(),
                settings,
                database,
                transactionManager,
                // Without the processor nothing delivers, so nothing is called.
                journal.getIfAvailable(() -> CallJournal.NONE),
                callerContext.getIfAvailable(),
                meters,
                traces);
    }

    @Bean
    HealthIndicator oncewardHandlersHealthIndicator(Engine engine) {
        return () -> (engine.isLive() ? Health.up() : Health.down()).build();
    }
}
