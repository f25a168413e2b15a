package dev.onceward.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.springframework.util.Assert;

/** The settings of our clients. The application's own win over our defaults, unless they would break a promise. */
final class ClientSettings {
    private static final int MAX_POLL_RECORDS = 2_000;

    /** A setting that must have one of these values, or none. */
    private record Rule(String setting, Set<String> allowed, String reason) {}

    private final Map<String, Object> given;

    /** Throws an {@link IllegalStateException} that names a setting which cannot be heeded. */
    ClientSettings(Map<String, Object> given, String group) {
        this.given = given;
        List.of(
                        new Rule(
                                ProducerConfig.ACKS_CONFIG,
                                Set.of("all", "-1"),
                                "the topic must keep what it acknowledges, to restore lost commits"),
                        new Rule(
                                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                                Set.of(),
                                "Onceward's processes would fence each other off"),
                        new Rule(
                                ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG,
                                Set.of("false"),
                                "the messages of a command must stay in order, to restore lost commits"),
                        new Rule(
                                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                                Set.of("false"),
                                "an offset may move only after the database has seen its message"),
                        new Rule(
                                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                                Set.of("earliest"),
                                "commands that are on the topic already would be skipped"),
                        new Rule(
                                ConsumerConfig.GROUP_ID_CONFIG,
                                Set.of(group.toLowerCase(Locale.ROOT)),
                                "the processors' group is onceward.kafka.group"))
                .forEach(this::enforce);
    }

    // The relay sends again whatever is lost, so the producer gives up early rather than hoard or block.
    Map<String, Object> producer() {
        // The publisher flushes after each batch. This is waited for only while a flush is stuck on one broker.
        int linger = number(ProducerConfig.LINGER_MS_CONFIG, 10);
        int requestTimeout = number(
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                Math.min(3_000, number(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE) - linger));
        return over(Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG,
                false,
                ProducerConfig.LINGER_MS_CONFIG,
                linger,
                ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION,
                1,
                ProducerConfig.BATCH_SIZE_CONFIG,
                64 * 1024,
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                8 * 1024 * 1024,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                1_000,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                requestTimeout,
                // Kafka demands that it covers both.
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                Math.max(5_000, requestTimeout + linger)));
    }

    Map<String, Object> consumer() {
        Map<String, Object> defaults = new HashMap<>(Map.of(
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                5_000,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                MAX_POLL_RECORDS,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                4 * 1024 * 1024));
        // Only the classic protocol lets a client choose how soon a dead member loses its partitions.
        if (text(ConsumerConfig.GROUP_PROTOCOL_CONFIG).orElse("classic").equals("classic")) {
            int heartbeat = number(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
            defaults.putAll(Map.of(
                    ConsumerConfig.GROUP_PROTOCOL_CONFIG,
                    "classic",
                    ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG,
                    heartbeat,
                    ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                    Math.max(6_000, 3 * heartbeat)));
        }
        return over(defaults);
    }

    Map<String, Object> admin() {
        int requestTimeout = number(
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                Math.min(2_000, number(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE)));
        return over(Map.of(
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                requestTimeout,
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                Math.max(3_000, requestTimeout)));
    }

    int maxPollRecords() {
        return number(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, MAX_POLL_RECORDS);
    }

    private void enforce(Rule rule) {
        text(rule.setting())
                .ifPresent(value -> Assert.state(
                        rule.allowed().contains(value),
                        "Onceward cannot work with spring.kafka.properties.%s=%s: %s. Set it for your own clients only, under spring.kafka.producer or spring.kafka.consumer."
                                .formatted(rule.setting(), value, rule.reason())));
    }

    private Optional<String> text(String setting) {
        return Optional.ofNullable(given.get(setting))
                .map(value -> value.toString().strip().toLowerCase(Locale.ROOT));
    }

    private int number(String setting, int otherwise) {
        return given.containsKey(setting)
                ? (Integer) ConfigDef.parseType(setting, given.get(setting), ConfigDef.Type.INT)
                : otherwise;
    }

    private Map<String, Object> over(Map<String, Object> defaults) {
        var all = new HashMap<>(defaults);
        all.putAll(given);
        return all;
    }
}
