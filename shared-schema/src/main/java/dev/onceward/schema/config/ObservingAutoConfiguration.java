package dev.onceward.schema.config;

import dev.onceward.runtime.tracing.Traces;
import dev.onceward.schema.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

/** Uses the application's tracer and meters, if it has them. */
@AutoConfiguration
public class ObservingAutoConfiguration {
    @Bean
    Traces oncewardTraces(ObjectProvider<Tracer> tracer, ObjectProvider<Propagator> propagators) {
        Propagator propagator = propagators.getIfUnique();
        return propagator == null ? Traces.NONE : new Traces(tracer.getIfAvailable(() -> Tracer.NOOP), propagator);
    }

    @Bean
    BacklogGauges oncewardBacklogGauges(Database database, ObjectProvider<MeterRegistry> meters) {
        return new BacklogGauges(database, meters.getIfAvailable(SimpleMeterRegistry::new));
    }
}
