package dev.onceward.kafka;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Our topics and consumer group. The connection comes from Spring's usual {@code spring.kafka} settings.
 *
 * @param topic The topic that carries commands.
 * @param deadTopic The topic that unreadable messages are copied to.
 * @param group The processors' consumer group.
 * @param partitions How many partitions the command topic gets when we create it.
 */
@ConfigurationProperties(prefix = "onceward.kafka", ignoreUnknownFields = false)
public record KafkaSettings(
        @DefaultValue("onceward.commands") String topic,
        @DefaultValue("onceward.commands.dead") String deadTopic,
        @DefaultValue("onceward-processor") String group,
        @DefaultValue("4") int partitions) {

    private static final String TOPIC_NAME = "[\\w.-]{1,249}";

    public KafkaSettings {
        Assert.isTrue(topic.matches(TOPIC_NAME), "onceward.kafka.topic must be letters, digits, '.', '_' and '-'");
        Assert.isTrue(
                deadTopic.matches(TOPIC_NAME) && !deadTopic.equals(topic),
                "onceward.kafka.dead-topic must be letters, digits, '.', '_' and '-', and differ from the topic");
        Assert.hasText(group, "onceward.kafka.group must not be empty");
        Assert.isTrue(partitions > 0, "onceward.kafka.partitions must be at least 1");
    }
}
