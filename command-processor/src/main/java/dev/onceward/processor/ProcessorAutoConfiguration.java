package dev.onceward.processor;

import dev.onceward.engine.Engine;
import dev.onceward.engine.external.CallJournal;
import dev.onceward.kafka.KafkaClients;
import dev.onceward.kafka.Publisher;
import dev.onceward.processor.delivery.DeliveryLoop;
import dev.onceward.processor.relay.ConsumerProgress;
import dev.onceward.processor.relay.Relay;
import dev.onceward.processor.retention.Purge;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Feeds the engine from Kafka, and runs the relay and the purge beside it. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "onceward.processor.enabled", matchIfMissing = true)
public class ProcessorAutoConfiguration {

    @Bean
    Processor oncewardProcessor(
            Engine engine,
            Database database,
            KafkaClients kafka,
            Publisher publisher,
            RetentionSettings retention,
            MeterRegistry meters) {
        var progress = new ConsumerProgress(kafka, database, meters);
        return new Processor(
                new DeliveryLoop(engine, kafka, progress::topicGeneration, meters),
                progress,
                new Relay(database, publisher, progress, meters),
                new Purge(database, retention, meters),
                retention.purgeInterval());
    }

    @Bean
    CallJournal oncewardCallJournal(Publisher publisher) {
        return publisher::publish;
    }

    @Bean
    HealthIndicator oncewardDeliveryHealthIndicator(Processor processor, Publisher publisher) {
        return () -> (processor.isDelivering() && !publisher.isRefused() ? Health.up() : Health.down()).build();
    }
}
