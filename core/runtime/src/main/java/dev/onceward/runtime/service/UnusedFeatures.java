package dev.onceward.runtime.service;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringUtils;

/** Our services' jars hold Redis and tracing. This keeps Boot from setting up either unless a setting asks for it. */
final class UnusedFeatures implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final String EXCLUDE = "spring.autoconfigure.exclude";

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        ConfigurableEnvironment settings = event.getEnvironment();
        boolean usesRedis = settings.getProperty("onceward.redis.enabled", Boolean.class, false);
        boolean exportsTraces = Stream.of(
                        "management.opentelemetry.tracing.export.otlp.endpoint",
                        "management.opentelemetry.otlp.endpoint")
                .map(settings::getProperty)
                .anyMatch(StringUtils::hasText);
        String unused =
                ImportCandidates.load(AutoConfiguration.class, getClass().getClassLoader()).getCandidates().stream()
                        .filter(name -> name.startsWith("org.springframework.boot."))
                        .filter(name -> name.contains(".redis.")
                                ? !usesRedis
                                : (name.contains(".tracing.") || name.contains(".opentelemetry.")) && !exportsTraces)
                        .collect(Collectors.joining(","));
        List<String> own = Binder.get(settings)
                .bind(EXCLUDE, Bindable.listOf(String.class))
                .orElse(List.of());
        String all = Stream.concat(own.stream(), Stream.of(unused))
                .filter(StringUtils::hasText)
                .collect(Collectors.joining(","));
        settings.getPropertySources().addFirst(new MapPropertySource("unused features", Map.of(EXCLUDE, all)));
    }
}
