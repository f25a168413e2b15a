package dev.onceward.api.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts the requests that were refused, by status. A stored rejection is an outcome, and is not among them. */
public final class Refusals {
    private final Map<Integer, Counter> counters;

    public Refusals(MeterRegistry meters) {
        counters = Stream.of(400, 401, 403, 404, 405, 408, 409, 410, 413, 415, 429, 500, 503)
                .collect(Collectors.toMap(
                        status -> status, status -> meters.counter("onceward.refusals", "status", status.toString())));
    }

    public Answer count(Answer answer) {
        Counter counter = answer.isRefusal() ? counters.get(answer.status()) : null;
        if (counter != null) {
            counter.increment();
        }
        return answer;
    }
}
