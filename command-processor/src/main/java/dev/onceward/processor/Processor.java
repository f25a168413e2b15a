package dev.onceward.processor;

import dev.onceward.processor.delivery.DeliveryLoop;
import dev.onceward.processor.relay.ConsumerProgress;
import dev.onceward.processor.relay.Relay;
import dev.onceward.processor.retention.Purge;
import dev.onceward.runtime.background.PeriodicTask;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/** Starts and stops the processor's background work. */
final class Processor implements SmartLifecycle {
    // A check takes several requests to Kafka.
    private static final Duration PROGRESS_PAUSE = Duration.ofSeconds(1);
    // A retry starts at most this much after it is due.
    private static final Duration RELAY_PAUSE = Duration.ofMillis(200);

    private record Running(PeriodicTask progress, PeriodicTask relay, PeriodicTask purge) {}

    private final DeliveryLoop delivery;
    private final ConsumerProgress progress;
    private final Relay relay;
    private final Purge purge;
    private final Duration purgeInterval;
    private volatile @Nullable Running running;

    Processor(DeliveryLoop delivery, ConsumerProgress progress, Relay relay, Purge purge, Duration purgeInterval) {
        this.delivery = delivery;
        this.progress = progress;
        this.relay = relay;
        this.purge = purge;
        this.purgeInterval = purgeInterval;
    }

    @Override
    public void start() {
        running = new Running(
                new PeriodicTask("progress check", PROGRESS_PAUSE, progress::check),
                new PeriodicTask("relay", RELAY_PAUSE, relay::publishWhatIsDue),
                new PeriodicTask("purge", purgeInterval, purge::purgeWhatHasExpired));
        delivery.start();
    }

    @Override
    public void stop() {
        Running jobs = running;
        running = null;
        if (jobs != null) {
            List.of(jobs.progress(), jobs.relay(), jobs.purge()).forEach(PeriodicTask::close);
            delivery.stop();
        }
    }

    @Override
    public boolean isRunning() {
        return running != null;
    }

    /** Whether Kafka answers and this process is a member of the group. */
    boolean isDelivering() {
        Running jobs = running;
        return jobs != null && jobs.progress().isSucceeding() && delivery.hasJoined();
    }
}
