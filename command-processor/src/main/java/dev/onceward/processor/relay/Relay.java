package dev.onceward.processor.relay;

import dev.onceward.kafka.Publisher;
import dev.onceward.schema.CommandMessage;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.OutboxStore;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Publishes from the records. Every processor runs one. What it fails to publish counts as lost, and comes round again. */
public final class Relay {
    private final OutboxStore outbox;
    private final Publisher publisher;
    private final ConsumerProgress progress;
    private final Counter scheduled;
    private final Counter lost;
    private Instant searchedThrough = Instant.EPOCH;

    public Relay(Database database, Publisher publisher, ConsumerProgress progress, MeterRegistry meters) {
        outbox = new OutboxStore(database);
        this.publisher = publisher;
        this.progress = progress;
        scheduled = meters.counter("onceward.relay.published", "reason", "scheduled");
        lost = meters.counter("onceward.relay.published", "reason", "lost");
    }

    public void publishWhatIsDue() throws ExecutionException, InterruptedException {
        Instant consumedThrough = progress.consumedThrough();
        boolean more = true;
        while (more) {
            more = publish(outbox.takeScheduled(), scheduled);
            if (consumedThrough.isAfter(searchedThrough)) {
                if (publish(outbox.takeLost(consumedThrough), lost)) {
                    more = true;
                } else {
                    searchedThrough = consumedThrough;
                }
            }
        }
    }

    private boolean publish(List<CommandMessage> messages, Counter published)
            throws ExecutionException, InterruptedException {
        if (messages.isEmpty()) {
            return false;
        }
        List<CommandMessage> tooLarge = send(messages);
        if (!tooLarge.isEmpty()) {
            send(tooLarge.stream().map(CommandMessage::withoutRequest).toList());
        }
        published.increment(messages.size());
        return true;
    }

    /** Returns those that the topic refused for their size. */
    private List<CommandMessage> send(List<CommandMessage> messages) throws ExecutionException, InterruptedException {
        List<CompletableFuture<Boolean>> acknowledgements = publisher.publish(messages);
        List<CommandMessage> tooLarge = new ArrayList<>();
        for (int i = 0; i < messages.size(); i++) {
            try {
                acknowledgements.get(i).get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof RecordTooLargeException)) {
                    throw e;
                }
                tooLarge.add(messages.get(i));
            }
        }
        return tooLarge;
    }
}
