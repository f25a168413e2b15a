package dev.onceward.kafka;

import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Every process that has both the database and Kafka can check the one against the other. */
@AutoConfiguration
public class RecoveryAutoConfiguration {
    @Bean
    LostCommitRecovery oncewardLostCommitRecovery(Database database, KafkaClients kafka, RetentionSettings retention) {
        return new LostCommitRecovery(database, kafka, retention);
    }

    @Bean
    HealthIndicator oncewardRecoveryHealthIndicator(LostCommitRecovery recovery) {
        return () -> (recovery.isChecked() ? Health.up() : Health.down()).build();
    }
}
