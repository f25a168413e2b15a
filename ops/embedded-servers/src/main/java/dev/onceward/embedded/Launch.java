package dev.onceward.embedded;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a service is started with.
 *
 * @param jvmOptions such as the size of the heap
 * @param settings Spring properties
 */
public record Launch(
        DatabaseAddress database, String bootstrapServers, List<String> jvmOptions, Map<String, String> settings) {

    public static Launch on(DatabaseAddress database, String bootstrapServers) {
        return new Launch(database, bootstrapServers, List.of(), Map.of());
    }

    public Launch with(String setting, Object value) {
        return with(Map.of(setting, value.toString()));
    }

    public Launch with(Map<String, String> further) {
        var more = new LinkedHashMap<>(settings);
        more.putAll(further);
        return new Launch(database, bootstrapServers, jvmOptions, more);
    }

    public Launch withJvm(String option) {
        return new Launch(
                database,
                bootstrapServers,
                Stream.concat(jvmOptions.stream(), Stream.of(option)).toList(),
                settings);
    }

    public Launch atDatabasePort(int port) {
        return new Launch(database.atPort(port), bootstrapServers, jvmOptions, settings);
    }

    /** The connections go in the environment, where other users of the machine cannot read the password. */
    public Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL", database.url(),
                "SPRING_DATASOURCE_USERNAME", database.user(),
                "SPRING_DATASOURCE_PASSWORD", database.password(),
                "SPRING_KAFKA_BOOTSTRAP_SERVERS", bootstrapServers);
    }

    public List<String> arguments() {
        return settings.entrySet().stream()
                .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                .toList();
    }
}
