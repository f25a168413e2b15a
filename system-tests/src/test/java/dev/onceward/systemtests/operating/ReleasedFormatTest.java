package dev.onceward.systemtests.operating;

import static dev.onceward.systemtests.fixture.Requests.assertProblem;
import static dev.onceward.systemtests.fixture.Requests.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.runtime.json.Sha256;
import dev.onceward.schema.database.Migrator;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.Agency.Kind;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Today's services on what release 0.1.0 stored: records in every state, and a message on the topic. */
class ReleasedFormatTest {
    private static final String ORDER = "{\"customerId\":\"c-42\",\"items\":[{\"sku\":\"A1\",\"quantity\":2}]}";
    private static final String CANONICAL_FORM =
            "{\"customerId\":\"c-42\",\"items\":[{\"quantity\":2e0,\"sku\":\"A1\"}]}";

    @AutoClose
    private final Site site = new Site();

    @Test
    void everyCommandGoesOnFromWhereItStood() throws Exception {
        storeAsReleased();
        publishAsReleased(id(4), "queued");

        try (var agency = new Agency(site)) {
            site.processor(agency.launch);
            ApiClient client = Site.client(agency.api).waiting(25);

            assertThat(client.post("/orders", "succeeded", ORDER).body()).isEqualTo("{\"as\": \"it was stored\"}");
            assertThat(client.post("/orders", "rejected", ORDER).text("/code")).isEqualTo("cancelled");
            assertProblem(client.post("/orders", "purged", ORDER), 410, "result-expired");
            assertProblem(client.post("/orders", "succeeded", order(3)), 409, "key-reused");
            Stream.of(4, 5, 9, 10).forEach(number -> site.awaitState(id(number), "succeeded"));
            agency.awaitLeftForOperator(Kind.NEITHER, id(7));
            assertThat(client.get("/commands/" + id(9)).text("/result/premium")).isEqualTo("900");

            assertThat(List.of(
                            agency.operator.retry(id(6), Agency.OLGA),
                            agency.operator.didNotHappen(id(7), Agency.OLGA),
                            agency.operator.sendAgain(id(8), Agency.OLGA)))
                    .containsOnly(true);
            site.awaitNothingUnfinished();
            assertThat(Stream.of("succeeded", "queued", "backing-off", "parked"))
                    .map(site::orders)
                    .containsExactly(0L, 1L, 1L, 1L);
            assertThat(Stream.of(7, 8, 9, 10))
                    .map(number -> agency.insurer.ledger().requests(id(number)))
                    .containsExactly(0, 1, 0, 1);
            assertThat(site.database.count("select count(*) from onceward.losses"))
                    .isZero();
        }
    }

    @Test
    void aMessageWhoseRecordAnOldBackupLacksIsRestored() throws Exception {
        storeAsReleased();
        publishAsReleased(id(11), "lost");

        Reply retry = Site.client(site.api(site.launch)).post("/orders", "lost", ORDER);

        assertThat(List.of(retry.commandId(), retry.text("/state"))).containsExactly(id(11), "parked");
    }

    private void storeAsReleased() throws IOException {
        Flyway.configure()
                .dataSource(site.database.dataSource())
                .schemas("onceward")
                .locations(Migrator.LOCATION)
                .target("3")
                .load()
                .migrate();
        Flyway.configure()
                .dataSource(site.database.dataSource())
                .table("insurance_schema_history")
                .locations("classpath:dev/onceward/insurance/migrations")
                .target("1")
                .load()
                .migrate();
        new JdbcTemplate(site.database.dataSource())
                .execute(new ClassPathResource("dev/onceward/systemtests/released/format-1.sql")
                        .getContentAsString(UTF_8));
    }

    private void publishAsReleased(UUID id, String key) throws Exception {
        site.topic
                .admin()
                .createTopics(List.of(new NewTopic(site.topic.name(), Optional.of(4), Optional.empty())))
                .all()
                .get();
        var message = new ProducerRecord<>(site.topic.name(), key.getBytes(UTF_8), ORDER.getBytes(UTF_8));
        Map.of(
                        "ce_specversion",
                        "1.0",
                        "ce_source",
                        "onceward",
                        "ce_id",
                        id.toString(),
                        "ce_type",
                        "create-order",
                        "ce_time",
                        Instant.now().toString(),
                        "content-type",
                        "application/json",
                        "ce_tenant",
                        "acme",
                        "ce_principal",
                        "alice",
                        "ce_idempotencykey",
                        key,
                        "ce_fingerprint",
                        "1:" + HexFormat.of().formatHex(Sha256.of(CANONICAL_FORM)))
                .forEach((name, value) -> message.headers().add(name, value.getBytes(UTF_8)));
        site.topic.write(List.of(message));
    }

    private static UUID id(int number) {
        return UUID.fromString(String.format(Locale.ROOT, "01a2d000-0000-7000-8000-%012d", number));
    }
}
