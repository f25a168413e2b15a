package dev.onceward.kafka;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.onceward.runtime.background.Batcher;
import dev.onceward.runtime.background.OutageLog;
import dev.onceward.schema.CallNotice;
import dev.onceward.schema.CommandMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;

/** Publishes commands' messages, at least once or not at all: the relay makes up for those that are lost. */
public final class Publisher implements AutoCloseable {

    private final KafkaClients clients;
    // A flush makes one request of a whole batch, and sends it at once. It blocks, so it has a thread of its own.
    private final Batcher<Producer<byte[], byte[]>> flushes = new Batcher<>(
            "flush",
            1,
            Batcher.Limit.of(1),
            Batcher.Limit.of(1),
            producer -> 0,
            producers -> producers.get(0).flush());
    private volatile boolean topicInDoubt = true;
    private volatile boolean refused;
    private final OutageLog outages = new OutageLog("publishing to Kafka");

    public Publisher(KafkaClients clients) {
        this.clients = clients;
    }

    /**
     * Hands the messages to the producer. With no broker it blocks for a few seconds, however many there are.
     *
     * @return for each message, in order, the broker's acknowledgement
     */
    public List<CompletableFuture<Boolean>> publish(List<CommandMessage> messages) {
        return sendAll(messages.stream()
                .map(message -> CloudEvents.of(message, clients.settings().topic()))
                .toList());
    }

    /** The same for the notice of a call. */
    public CompletableFuture<Boolean> publish(CallNotice notice, String key) {
        return sendAll(List.of(CloudEvents.of(notice, key, clients.settings().topic())))
                .get(0);
    }

    /** Whether the broker refused the last message for a reason that no retry mends, such as a missing ACL. */
    public boolean isRefused() {
        return refused;
    }

    private List<CompletableFuture<Boolean>> sendAll(List<ProducerRecord<byte[], byte[]>> messages) {
        List<CompletableFuture<Boolean>> acknowledgements = new ArrayList<>(messages.size());
        try {
            if (topicInDoubt) {
                // Before the producer asks for it: a broker may create it on that request, with its own defaults.
                clients.createTopics();
                topicInDoubt = false;
            }
            Producer<byte[], byte[]> producer = clients.producer();
            for (ProducerRecord<byte[], byte[]> message : messages) {
                acknowledgements.add(send(producer, message));
                if (topicInDoubt) {
                    break;
                }
            }
            flushes.offer(List.of(producer));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | KafkaException e) {
            noteFailure(e);
        }
        while (acknowledgements.size() < messages.size()) {
            acknowledgements.add(failedFuture(new TimeoutException("Not sent, as Kafka does not answer")));
        }
        return acknowledgements;
    }

    @Override
    public void close() {
        flushes.close();
    }

    private CompletableFuture<Boolean> send(Producer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record) {
        var acknowledgement = new CompletableFuture<Boolean>();
        producer.send(record, (metadata, failure) -> {
            if (failure == null) {
                refused = false;
                outages.worked();
                acknowledgement.complete(true);
            } else {
                if (!(failure instanceof RecordTooLargeException)) {
                    noteFailure(failure);
                }
                acknowledgement.completeExceptionally(failure);
            }
        });
        return acknowledgement;
    }

    private void noteFailure(Exception failure) {
        topicInDoubt = true;
        refused = failure instanceof ApiException && !(failure instanceof RetriableException);
        outages.failed(failure + ". Commands wait in the database");
    }
}
