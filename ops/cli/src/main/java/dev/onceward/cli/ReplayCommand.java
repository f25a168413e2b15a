package dev.onceward.cli;

import dev.onceward.kafka.KafkaClients;
import dev.onceward.kafka.TopicReader;
import dev.onceward.kafka.TopicRestoration;
import dev.onceward.runtime.background.Threads;
import dev.onceward.runtime.json.Json;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.IncarnationStore;
import dev.onceward.schema.store.Restoration;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the topic outside the processors' consumer group, so their offsets do not move. */
@CommandLine.Command(name = "replay", description = "Reads the topic, and makes its unfinished commands due.")
public final class ReplayCommand implements Callable<Integer> {

    private static final Duration PATIENCE = Duration.ofSeconds(15);

    // A processor that was killed stays in the group for a few seconds.
    private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(10);

    @Mixin
    Installation installation;

    @Option(names = "--from", paramLabel = "TIME", description = "Start at this time, such as 2027-01-02T08:00:00Z.")
    @Nullable
    String from;

    @Option(names = "--restore", description = "Make the records that the database has lost. Stop the services first.")
    boolean restore;

    @Override
    public Integer call() {
        Assert.state(
                !restore || from != null,
                "--restore needs --from: a time before the last commit that the database still has.");
        Instant start = from == null ? Instant.EPOCH : parse(from);
        try (var connections = installation.connect()) {
            KafkaClients kafka = connections.getBean(KafkaClients.class);
            Database database = Installation.database(connections).unchecked();
            var replay = new Replay(database);
            if (restore) {
                awaitNoProcessor(kafka);
                restore(kafka, database, start, replay);
            } else {
                read(kafka, start, replay::lookAt);
                replay.report();
            }
        }
        return 0;
    }

    // One transaction, so that a service that starts meanwhile never sees a half-restored database.
    private static void restore(KafkaClients kafka, Database database, Instant start, Replay replay) {
        var incarnationStore = new IncarnationStore(database);
        var restoration = new Restoration(database);
        var fromTopic = new TopicRestoration(restoration);
        var doubted = new AtomicLong();
        String timeline = incarnationStore.timeline().orElse(null);
        database.runInTransaction(PATIENCE.multipliedBy(6), () -> {
            Assert.state(incarnationStore.lock().isPresent(), "A service is restoring the database just now.");
            read(kafka, start, messages -> {
                replay.lookAt(messages);
                fromTopic.restoreFrom(messages);
            });
            doubted.set(restoration.doubtExternalCommands());
            incarnationStore.markChecked(timeline);
        });
        replay.report();
        restoration
                .conflicts()
                .forEach((id, key) -> System.out.println("Key conflict: " + id
                        + " was not restored, as another record has its key: " + Json.MAPPER.writeValueAsString(key)));
        System.out.println(
                "Restored " + restoration.restored() + " commands. They wait for an operator: see ./onceward stuck.");
        System.out.println("  external commands that now await verification: " + doubted);
        System.out.println("  key conflicts: " + restoration.conflicts().size());
        System.out.println("  messages too incomplete to restore: " + fromTopic.incomplete());
    }

    private static void read(KafkaClients kafka, Instant from, Consumer<List<ConsumerRecord<byte[], byte[]>>> batches) {
        Assert.state(
                new TopicReader(kafka, PATIENCE).read(from, batches),
                "There is no topic " + kafka.settings().topic() + ".");
    }

    // Also accepts a space for the T, as PostgreSQL and date(1) print it. A time with no zone could be hours off.
    private static Instant parse(String time) {
        try {
            return Instant.from(
                    DateTimeFormatter.ISO_OFFSET_DATE_TIME.parse(time.strip().replaceFirst(" ", "T")));
        } catch (DateTimeParseException e) {
            throw new IllegalStateException(
                    "--from takes a time with its zone, such as 2027-01-02T08:00:00Z, not " + time, e);
        }
    }

    private static void awaitNoProcessor(KafkaClients kafka) {
        String group = kafka.settings().group();
        long deadline = System.nanoTime() + TIME_TO_LEAVE.toNanos();
        while (hasMembers(kafka, group)) {
            Assert.state(
                    System.nanoTime() - deadline < 0,
                    "Waited in vain for the processors to be stopped, which --restore needs.");
            Threads.pause(Duration.ofMillis(100));
        }
    }

    private static boolean hasMembers(KafkaClients kafka, String group) {
        try {
            return kafka
                    .admin()
                    .describeConsumerGroups(List.of(group))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .values()
                    .stream()
                    .anyMatch(description -> !description.members().isEmpty());
        } catch (CompletionException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return false;
            }
            throw e;
        }
    }
}
