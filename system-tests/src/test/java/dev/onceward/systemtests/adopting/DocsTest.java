package dev.onceward.systemtests.adopting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onceward.runtime.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.databind.JsonNode;

/** Keeps the docs in step with the code. */
class DocsTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("onceward.checkout"));
    private static final String EXAMPLE = "examples/wallet/src/";
    private static final Pattern CODE_BLOCK = Pattern.compile("```(?:java|sql)\n(.*?)```", Pattern.DOTALL);

    @Test
    void theFirstCommandIsTheExamplesAndTakesAtMost25Lines() throws IOException {
        List<String> command = List.of(
                code(EXAMPLE + "main/java/com/example/wallet/Debit.java"),
                code(EXAMPLE + "main/java/com/example/wallet/Balance.java"),
                code(EXAMPLE + "main/java/com/example/wallet/DebitHandler.java"),
                code(EXAMPLE + "main/resources/db/migration/V1__wallets.sql"));
        assertThat(read("docs/first-command.md"))
                .contains(command)
                .contains(code(EXAMPLE + "test/java/com/example/wallet/DebitTest.java"));
        assertThat(command.stream().flatMap(String::lines)).hasSizeLessThanOrEqualTo(25);
    }

    @Test
    void theExternalHandlerIsOneThatIsTested() throws IOException {
        assertThat(read("docs/handlers.md"))
                .contains(code("command-testkit/src/test/java/dev/onceward/testkit/example/ChargeHandler.java"));
    }

    @Test
    void theRejectionIsTheShops() throws IOException {
        assertThat(CODE_BLOCK.matcher(read("docs/handlers.md")).results().map(block -> unindented(block.group(1))))
                .filteredOn(block -> block.contains("withStatus"))
                .singleElement()
                .matches(unindented(read("examples/shop/src/main/java/com/example/shop/RefundHandler.java"))::contains);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/existing-endpoint.md",
                "docs/webhooks.md",
                "docs/tenancy.md",
                "docs/changing-payloads.md"
            })
    void aGuidesCodeIsCodeThatIsTested(String page) throws IOException {
        List<String> sources = new ArrayList<>();
        sources.add(unindented(read("command-testkit/src/test/java/dev/onceward/testkit/TenantIsolationTest.java")));
        try (Stream<Path> files = Files.walk(CHECKOUT.resolve("examples/shop/src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                sources.add(unindented(Files.readString(file)));
            }
        }
        assertThat(CODE_BLOCK.matcher(read(page)).results().map(block -> unindented(block.group(1))))
                // The example has only the endpoint as it is afterwards.
                .filteredOn(block -> !block.startsWith("// Before"))
                .isNotEmpty()
                .allMatch(block -> sources.stream().anyMatch(source -> source.contains(block)), "is in a source file");
    }

    @Test
    void everySettingHasMetadataAndIsListed() throws IOException {
        List<JsonNode> settings = new ArrayList<>();
        for (Resource metadata : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            Json.MAPPER
                    .readTree(metadata.getContentAsByteArray())
                    .path("properties")
                    .valueStream()
                    .filter(setting -> setting.path("name").asString().startsWith("onceward."))
                    .forEach(settings::add);
        }
        String page = read("docs/settings.md");
        assertThat(settings).hasSizeGreaterThan(25).allSatisfy(setting -> {
            String name = setting.path("name").asString();
            assertThat(setting.has("description")).as(name).isTrue();
            assertThat(page).containsAnyOf("`" + name, "| `" + name.substring(name.lastIndexOf('.') + 1) + "` |");
        });
    }

    @Test
    void everyProblemCodeIsInTheReference() throws IOException {
        String refusals = read("command-api/src/main/java/dev/onceward/api/http/Refusal.java");
        assertThat(Pattern.compile("of\\(\\s*\\d{3},\\s*\"([a-z-]+)\"")
                        .matcher(refusals)
                        .results()
                        .map(match -> "`" + match.group(1) + "`"))
                .hasSizeGreaterThan(15)
                .allSatisfy(code -> assertThat(read("docs/http.md")).contains(code));
    }

    private static String code(String file) throws IOException {
        return read(file).replaceAll("(?m)^(package|import) .*\n", "").strip();
    }

    private static String unindented(String code) {
        return code.replaceAll("(?m)^ +", "");
    }

    private static String read(String file) throws IOException {
        return Files.readString(CHECKOUT.resolve(file));
    }
}
