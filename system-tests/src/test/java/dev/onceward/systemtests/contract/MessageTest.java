package dev.onceward.systemtests.contract;

import static dev.onceward.systemtests.fixture.Requests.eventually;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.systemtests.pack.Probe;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class MessageTest extends Contract {

    @Test
    void theMessageIsACloudEventUnderTheIdempotencyKey() {
        String traceparent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        Reply placed = waiting.with("traceparent", traceparent)
                .with("tracestate", "vendor=kept")
                .post("/orders", key, order(2));
        ConsumerRecord<byte[], byte[]> message = SITE.topic.read().stream()
                .filter(record -> Arrays.equals(record.key(), key.getBytes(UTF_8)))
                .findFirst()
                .orElseThrow();
        Map<String, String> headers = new HashMap<>();
        message.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        assertThat(message.value()).asString(UTF_8).isEqualTo(order(2));
        assertThat(headers)
                .containsKeys("ce_source", "ce_fingerprint")
                .containsAllEntriesOf(Map.of(
                        "ce_specversion",
                        "1.0",
                        "ce_id",
                        placed.commandId().toString(),
                        "ce_type",
                        "create-order",
                        "ce_time",
                        client.get(placed.location()).text("/createdAt"),
                        "ce_tenant",
                        "acme",
                        "ce_principal",
                        "alice",
                        "ce_idempotencykey",
                        key,
                        "content-type",
                        "application/json",
                        "traceparent",
                        traceparent,
                        "tracestate",
                        "vendor=kept"));
    }

    @Test
    void anUnreadableMessageIsCopiedOnceAndItsOffsetMoves() {
        byte[] nul = {'a', 0, (byte) 0xFF};
        var unreadable = new ProducerRecord<>(SITE.topic.name(), 1, nul, nul);
        unreadable.headers().add("ce_id", nul);
        long offset = SITE.topic.write(List.of(unreadable)).get(0).offset();
        eventually(() -> assertThat(SITE.topic.committed(1)).isGreaterThan(offset));
        assertThat(SITE.deadTopic.read()).singleElement().satisfies(copy -> {
            assertThat(List.of(copy.key(), copy.value()))
                    .allSatisfy(bytes -> assertThat(bytes).isEqualTo(nul));
            assertThat(copy.headers()).containsExactlyElementsOf(unreadable.headers());
        });
    }

    @Test
    void aForgedMessageMakesNoRecordAndRunsNoOtherHandler() {
        UUID unknown = UUID.randomUUID();
        UUID real = SITE.recordQuietly(Probe.UNHANDLED, SUCCEED.json()).get(0);
        long offset = SITE.deliver(Probe.SINGLE, 2, List.of(unknown, real)).offset();
        eventually(() -> assertThat(SITE.topic.committed(2)).isGreaterThan(offset + 1));
        assertThat(SITE.database.count("select count(*) from onceward.commands where id = ?", unknown))
                .isZero();
        assertThat(SITE.effects(unknown) + SITE.effects(real)).isZero();
    }
}
