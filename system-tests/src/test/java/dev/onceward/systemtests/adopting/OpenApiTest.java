package dev.onceward.systemtests.adopting;

import static dev.onceward.systemtests.fixture.Requests.newKey;
import static dev.onceward.systemtests.fixture.Requests.order;
import static dev.onceward.systemtests.pack.Behaviour.REJECT;
import static dev.onceward.systemtests.pack.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.onceward.embedded.ApiClient;
import dev.onceward.embedded.ApiClient.Reply;
import dev.onceward.embedded.Service;
import dev.onceward.runtime.json.Json;
import dev.onceward.systemtests.fixture.Agency;
import dev.onceward.systemtests.fixture.OpenTransaction;
import dev.onceward.systemtests.fixture.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest {
    private static final Set<String> OUR_HEADERS = Set.of(
            "location",
            "retry-after",
            "idempotent-replayed",
            "idempotency-expires",
            "preference-applied",
            "www-authenticate");

    @AutoClose
    private static final Agency AGENCY =
            new Agency(launch -> launch.with("onceward.openapi.enabled", true).with("onceward.limits.backlog", 20));

    private static final Service PROCESSOR = AGENCY.site.processor(AGENCY.launch);
    private static final ApiClient ANYONE =
            new ApiClient(AGENCY.api.awaitReady().address(), Map.of());
    private static final JsonNode DOCUMENT =
            ANYONE.get("/commands/openapi.json").json();

    private final ApiClient client = Site.client(AGENCY.api);
    private final ApiClient waiting = client.waiting(25);
    private final Set<Integer> statuses = new TreeSet<>();

    /** For Redocly, in CI. */
    @BeforeAll
    static void keepTheDocument() throws IOException {
        PROCESSOR.awaitReady();
        Files.writeString(Path.of("target", "openapi.json"), DOCUMENT.toPrettyString());
    }

    @Test
    void realAnswersAreAsDescribed() {
        Reply placed = post(waiting, "/orders", "key", order(1));
        post(client, "/orders", "key", order(1));
        post(client, "/orders", "key", order(2));
        post(client, "/orders", newKey(), order(0));
        post(client, "/orders", newKey(), " ".repeat(300_000));
        post(client.with("Content-Type", "text/plain"), "/orders", newKey(), order(1));
        post(ANYONE, "/orders", newKey(), order(1));
        post(client, "/scoped-probes", newKey(), SUCCEED.json());
        Reply rejected = post(waiting, "/probes", newKey(), REJECT.json());
        Reply pending = post(client, "/unhandled-probes", newKey(), SUCCEED.json());
        Arrays.stream(Agency.Kind.values())
                .forEach(kind -> post(waiting, kind.path, newKey(), AGENCY.newRequest(kind)));

        assertDescribed("/commands", "get", client.get("/commands?state=pending"));
        assertDescribed("/commands", "get", client.get("/commands"));
        assertDescribed("/commands/by-key", "get", client.get("/commands/by-key?type=create-order&key=key"));
        for (String location :
                List.of(placed.location(), rejected.location(), pending.location(), "/commands/" + newKey())) {
            assertDescribed("/commands/{id}", "get", client.get(location));
            assertDescribed(
                    "/commands/{id}/cancel",
                    "post",
                    client.send("POST", location + "/cancel", null).join());
        }

        AGENCY.sql("update onceward.outcomes set body = null");
        post(waiting, "/orders", "key", order(1));
        assertDescribed("/commands/{id}", "get", client.get(placed.location()));
        ApiClient hoarder = Site.client(AGENCY.api, "hoarder", "s");
        IntStream.range(0, 25).forEach(i -> post(hoarder, "/unhandled-probes", newKey(), SUCCEED.json()));
        try (var slow = new OpenTransaction(
                AGENCY.site.database,
                source ->
                        JdbcClient.create(source).sql("lock onceward.commands").update())) {
            post(client, "/orders", newKey(), order(1));
        }
        assertThat(statuses).containsExactly(200, 201, 202, 400, 401, 403, 404, 409, 410, 413, 415, 422, 429, 503);
    }

    @Test
    void aRequestsSchemaRefusesWhatTheApiRefuses() {
        List<String> bodies = List.of(
                order(1),
                order(1_000_000),
                order(0),
                order(1_000_001),
                order(1).replace("c-42", " "),
                order(1).replace("A1", "x".repeat(129)),
                order(1).replace("\"c-42\"", "null"),
                order(1).replace(",\"quantity\":1", ""),
                order(1).replace("\"sku\"", "\"colour\":1,\"sku\""),
                "{\"customerId\":\"c\",\"items\":[]}",
                "{\"customerId\":\"c\",\"items\":[null]}",
                "{\"customerId\":\"c\"}");
        assertThat(bodies)
                .allSatisfy(body -> assertThat(violations(DOCUMENT.at("/components/schemas/CreateOrderRequest"), body)
                                .isEmpty())
                        .isEqualTo(waiting.post("/orders", newKey(), body).status() == 201));
        assertThat(DOCUMENT.at("/components/schemas/StartQuoteRequest/properties/branch/enum"))
                .hasToString("[\"traffic\",\"casco\",\"dask\"]");
        assertThat(DOCUMENT.at("/paths/~1scoped-probes/post/security/0/bearer/0")
                        .asString())
                .isEqualTo("probe:write");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        bytes    | "AAEC"                      | ["AAEC"]
        numbers  | [1]                         | ["1"]
        decimal  | 1.50                        | "1.50"
        big      | 100000000000000000000       | 1.5
        small    | 7                           | 40000
        real     | 0.5                         | "0.5"
        letter   | "a"                         | "ab"
        flag     | true                        | 1
        link     | "https://shop.example/a"    | {}
        currency | "EUR"                       | {}
        locale   | "tr-TR"                     | {}
        instant  | "2027-01-01T00:00:00Z"      | 1798763400
        offset   | "2027-01-01T00:00:00+03:00" | 1798763400
        zoned    | "2027-01-01T00:00:00+03:00" | 1798763400
        date     | "2027-01-01"                | [2027,1,1]
        time     | "10:15:00"                  | [10,15]
        local    | "2027-01-01T10:15:00"       | {}
        month    | "2027-01"                   | {}
        duration | "PT30S"                     | 30
        period   | "P1M"                       | {}
        zone     | "Europe/Istanbul"           | {}
        tags     | ["a"]                       | ["a","a"]
        prices   | {"a":1.5}                   | {"a":"1.5"}
        """)
    void theDocumentAndTheApiAgreeOnEachCommonType(String member, String good, String bad) {
        JsonNode schema = DOCUMENT.at("/components/schemas/SampleRequest");
        String accepted = "{\"" + member + "\":" + good + "}";
        String refused = "{\"" + member + "\":" + bad + "}";
        // A tenant of its own, as this API allows each only a small backlog.
        ApiClient caller = Site.client(AGENCY.api, member, "s").waiting(25);

        assertThat(violations(schema, accepted)).isEmpty();
        assertThat(post(caller, "/samples", newKey(), accepted).status()).isEqualTo(201);
        assertThat(violations(schema, refused)).isNotEmpty();
        assertThat(post(caller, "/samples", newKey(), refused).status()).isEqualTo(400);
    }

    @Test
    void swaggerUiIsServedFromTheApiItself() {
        assertThat(ANYONE.get("/commands/docs").body())
                .contains("swagger-ui-bundle.js")
                .doesNotContain("http");
        assertThat(ANYONE.get("/commands/swagger-ui-bundle.js").body()).contains("SwaggerUIBundle");
    }

    private Reply post(ApiClient as, String path, String key, String body) {
        Reply reply = as.post(path, key, body);
        assertDescribed(path, "post", reply);
        return reply;
    }

    private void assertDescribed(String path, String method, Reply reply) {
        statuses.add(reply.status());
        JsonNode response = resolve(DOCUMENT.required("paths")
                .required(path)
                .required(method)
                .required("responses")
                .required(Integer.toString(reply.status())));
        assertThat(violations(
                        response.required("content")
                                .required(reply.header("Content-Type"))
                                .required("schema"),
                        reply.body()))
                .as(reply.body())
                .isEmpty();

        JsonNode headers = response.path("headers");
        assertThat(reply.headers().map().keySet())
                .filteredOn(OUR_HEADERS::contains)
                .allMatch(name -> headers.propertyNames().stream().anyMatch(name::equalsIgnoreCase));
        headers.forEachEntry(
                (name, header) -> assertThat(resolve(header).path("required").asBoolean(false)
                                && reply.header(name).isEmpty())
                        .as(name)
                        .isFalse());
    }

    private static JsonNode resolve(JsonNode node) {
        return node.has("$ref")
                ? DOCUMENT.requiredAt(node.get("$ref").asString().substring(1))
                : node;
    }

    private static List<?> violations(JsonNode schema, String json) {
        ObjectNode withComponents = ((ObjectNode) schema).deepCopy().set("components", DOCUMENT.get("components"));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(withComponents)
                .validate(Json.MAPPER.readTree(json));
    }
}
