package dev.onceward.kafka;

import dev.onceward.runtime.background.PeriodicTask;
import dev.onceward.runtime.failures.Failures;
import dev.onceward.schema.RetentionSettings;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.store.IncarnationStore;
import dev.onceward.schema.store.IncarnationStore.Standing;
import dev.onceward.schema.store.LossStore;
import dev.onceward.schema.store.Restoration;
import dev.onceward.schema.store.SubmissionStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * Holds the database against the topic after each restart or failover, and restores what it has lost. Until one process
 * has done that, our statements fail in all of them.
 */
public final class LostCommitRecovery implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(LostCommitRecovery.class);
    // After a restart of the database, requests get 503 until the next look.
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration KAFKA_PATIENCE = Duration.ofSeconds(5);
    // The check's transaction is idle while it waits for Kafka, which takes several requests to give its first batch.
    private static final Duration MAX_PAUSE_IN_CHECK = KAFKA_PATIENCE.multipliedBy(6);

    private final Database database;
    private final IncarnationStore incarnation;
    private final LossStore losses;
    private final TopicReader topic;
    private final Duration keyRetention;
    private final PeriodicTask watcher;

    private @Nullable Instant knownStart;
    private Optional<String> timeline = Optional.empty();
    private long firstSeenAt;

    public LostCommitRecovery(Database database, KafkaClients kafka, RetentionSettings retention) {
        this.database = database.unchecked();
        incarnation = new IncarnationStore(database);
        losses = new LossStore(database);
        topic = new TopicReader(kafka, KAFKA_PATIENCE);
        keyRetention = retention.keys();
        watcher = new PeriodicTask("check for lost commits", PAUSE, this::watch);
    }

    /** Whether the records have been checked since the server last started. */
    public boolean isChecked() {
        try {
            return incarnation.read().isChecked();
        } catch (DataAccessException e) {
            return false;
        }
    }

    @Override
    public void close() {
        watcher.close();
    }

    private void watch() {
        Standing standing = incarnation.read();
        if (standing.isReadOnly()) {
            return; // A standby may yet catch up.
        }
        if (!standing.startedAt().equals(knownStart)) {
            meet(standing);
        }
        // After a failover, the messages of the old primary's last commits may still be on their way to the topic.
        boolean topicIsComplete =
                isMereRestart(standing) || System.nanoTime() - firstSeenAt > SubmissionStore.PUBLISHING_GRACE.toNanos();
        if (!standing.isChecked() && topicIsComplete) {
            database.runInTransaction(
                    MAX_PAUSE_IN_CHECK,
                    () -> incarnation
                            .lock()
                            .filter(locked ->
                                    !locked.isChecked() && locked.startedAt().equals(knownStart))
                            .ifPresent(this::check));
        }
    }

    // The topic shows neither an outcome, nor a record whose message never got there. Only the process that wrote
    // those can notice their loss.
    private void meet(Standing standing) {

        timeline = incarnation.timeline();
        if (knownStart != null && database.recentCommits().anyIsMissing(database, keyRetention)) {
            log.error(
                    "The database has lost commits that it had acknowledged to this process: loss {}",
                    losses.note(0, 0));
        }
        if (standing.isChecked()) {
            timeline.ifPresent(present -> incarnation.noteTimeline(standing, present));
        }
        knownStart = standing.startedAt();
        firstSeenAt = System.nanoTime();
    }

    private void check(Standing standing) {
        var restoration = new Restoration(database);
        var fromTopic = new TopicRestoration(restoration);
        try {
            topic.read(incarnation.lossBeginsAfter(keyRetention), fromTopic::restoreFrom);
        } catch (KafkaException e) {
            // A server that merely restarted keeps its commits, and the API promises to accept while Kafka is down.
            if (!isMereRestart(standing) || restoration.hasFoundLoss() || losses.isNoted()) {
                throw e;
            }
            log.warn("The database has restarted. It is trusted without a look at the topic: {}", Failures.forLog(e));
        }
        if (restoration.hasFoundLoss() || losses.isNoted()) {
            long doubted = restoration.doubtExternalCommands();
            log.error(
                    "The database has lost commits: loss {}. Restored from the topic: {}. External commands in doubt: {}."
                            + " Not restored: {} with an incomplete message, and those whose key is taken: {}",
                    losses.note(restoration.restored(), doubted),
                    restoration.restored(),
                    doubted,
                    fromTopic.incomplete(),
                    restoration.conflicts().keySet());
        } else {
            log.info("The database has restarted or failed over, and no commit was found to be lost");
        }
        incarnation.markChecked(timeline.orElse(null));
    }

    private boolean isMereRestart(Standing standing) {
        return timeline.isPresent() && timeline.get().equals(standing.checkedTimeline());
    }
}
