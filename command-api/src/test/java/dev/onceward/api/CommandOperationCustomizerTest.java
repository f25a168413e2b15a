package dev.onceward.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.ClassUtils;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The shop example tests the whole way, with springdoc running. */
class CommandOperationCustomizerTest {
    private static final String OPERATION = "/paths/~1things/post";
    private static final String DECLARED = """
            {"paths": {"/things": {"post": {
               "parameters": [{"in": "header", "name": "idempotency-key", "description": "Theirs"}],
               "responses": {
                 "201": {"description": "Theirs", "headers": {"Location": {"description": "Theirs"}}},
                 "204": {"description": "Theirs", "content": {"*/*": {"schema": {"type": "string"}}}},
                 "404": {"description": "Theirs"}}}}},
             "components": {"schemas": {"Status": {"description": "Theirs"}, "Problem": {"description": "Theirs"}}}}""";

    interface Methods {
        CommandResponse<String> command(@IdempotencyKey String key);

        String keyOnly(@IdempotencyKey String key);

        String plain(String text);
    }

    @Test
    void whatTheApplicationDeclaredStays() {
        JsonNode document = describe("command", Json31.mapper());

        assertThat(document.at(OPERATION + "/parameters").findValuesAsString("name"))
                .containsExactly("idempotency-key", "Prefer");
        assertThat(Stream.of(
                        OPERATION + "/responses/201",
                        OPERATION + "/responses/201/headers/Location",
                        OPERATION + "/responses/404",
                        "/components/schemas/Status",
                        "/components/schemas/Problem"))
                .map(part -> document.at(part + "/description").asString())
                .containsOnly("Theirs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.0", "3.1"})
    void everyReferenceLeadsToASchemaOfOurs(String version) {
        JsonNode document = describe("command", version.equals("3.0") ? Json.mapper() : Json31.mapper());

        assertThat(document.findValuesAsString("$ref"))
                .containsOnly("#/components/schemas/OncewardStatus", "#/components/schemas/OncewardProblem")
                .allSatisfy(target -> assertThat(document.at(target.substring(1) + "/properties/type/type")
                                .asString())
                        .isEqualTo("string"));
    }

    @Test
    void a204HasOurHeadersAndNoBody() {
        JsonNode answer = describe("command", Json31.mapper()).at(OPERATION + "/responses/204");

        assertThat(answer.has("content")).isFalse();
        assertThat(answer.get("headers").propertyNames())
                .contains("Idempotent-Replayed", "Onceward-Command-Id")
                .doesNotContain("Location");
    }

    @Test
    void aMethodThatOnlyTakesTheKeyGainsOnlyThe400() {
        assertThat(describe("keyOnly", Json31.mapper())
                        .at(OPERATION + "/responses")
                        .propertyNames())
                .containsExactlyInAnyOrder("201", "204", "400", "404");
    }

    @Test
    void anyOtherMethodIsLeftAlone() {
        assertThat(describe("plain", Json31.mapper()))
                .isEqualTo(Json31.mapper().valueToTree(declared(Json31.mapper())));
    }

    private static JsonNode describe(String name, ObjectMapper mapper) {
        OpenAPI document = declared(mapper);
        Operation operation = document.getPaths().get("/things").getPost();
        var method = new HandlerMethod(new Object(), ClassUtils.getMethod(Methods.class, name, String.class));
        new CommandOperationCustomizer(mapper).customize(operation, document.getComponents(), method);
        return mapper.readTree(mapper.writeValueAsString(document));
    }

    private static OpenAPI declared(ObjectMapper mapper) {
        return mapper.readValue(DECLARED, OpenAPI.class);
    }
}
