package dev.onceward.gateway;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.config.MeterFilter;
import java.util.Set;

/** Tags unknown HTTP methods as OTHER. Otherwise any client could create meters without limit. */
final class MethodTags implements MeterFilter {
    // The tag names that the server's, the route's and the HTTP client's metrics use for the method.
    private static final Set<String> KEYS = Set.of("method", "httpMethod", "http.method");
    private static final Set<String> KNOWN = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    @Override
    public Meter.Id map(Meter.Id id) {
        return id.withTags(id.getTags().stream()
                .filter(tag -> KEYS.contains(tag.getKey()) && !KNOWN.contains(tag.getValue()))
                .map(tag -> Tag.of(tag.getKey(), "OTHER"))
                .toList());
    }
}
