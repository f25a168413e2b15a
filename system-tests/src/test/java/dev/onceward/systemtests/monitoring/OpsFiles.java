package dev.onceward.systemtests.monitoring;

import dev.onceward.embedded.Patience;
import dev.onceward.runtime.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** The alerts and the dashboard, as they lie in the checkout. */
final class OpsFiles {
    static final Path CHECKOUT = Path.of(System.getProperty("onceward.checkout"));

    private static final Pattern NO_SELECTOR = Pattern.compile("\\b(by|on) \\(.*?\\)|\\[.*?]|\\b(and|or|unless)\\b");
    private static final Pattern SELECTOR = Pattern.compile("\\b[a-z_]\\w*+(?!\\s*\\()(\\{.*?})?");

    private OpsFiles() {}

    static String read(String file) {
        return Patience.unchecked(() -> Files.readString(CHECKOUT.resolve(file)));
    }

    static List<JsonNode> alerts() {
        JsonNode rules = Json.MAPPER.valueToTree(new Yaml().load(read("ops/prometheus/alerts.yml")));
        return rules.findParents("alert");
    }

    /** With a window in place of Grafana's variable. */
    static List<String> dashboardQueries() {
        return Json.MAPPER
                .readTree(read("ops/grafana/provisioning/dashboards/onceward.json")
                        .replace("$__rate_interval", "1m"))
                .findValuesAsString("expr");
    }

    /** Each metric that an alert or a panel reads, with the labels that it asks for. */
    static List<String> selectors() {
        return Stream.concat(alerts().stream().map(alert -> alert.get("expr").asString()), dashboardQueries().stream())
                .flatMap(query -> SELECTOR.matcher(NO_SELECTOR.matcher(query).replaceAll(" "))
                        .results())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
