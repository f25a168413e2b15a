package dev.onceward.kafka;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.kafka.core.KafkaAdmin;

/** Connects to the Kafka that the application is set up for. */
@AutoConfiguration
@EnableConfigurationProperties(KafkaSettings.class)
public class KafkaClientsAutoConfiguration {

    @Bean
    KafkaClients oncewardKafkaClients(KafkaAdmin admin, KafkaSettings settings) {
        return new KafkaClients(admin.getConfigurationProperties(), settings);
    }

    @Bean
    Publisher oncewardPublisher(KafkaClients clients) {
        return new Publisher(clients);
    }

    @Bean
    @Lazy
    PublishingQueue oncewardPublishingQueue(Publisher publisher) {
        return new PublishingQueue(publisher);
    }
}
