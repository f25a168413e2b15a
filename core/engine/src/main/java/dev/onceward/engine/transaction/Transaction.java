package dev.onceward.engine.transaction;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;

/** A transaction that is under way. Its own thread works in it, and another watches its time. */
final class Transaction implements TransactionSynchronization {
    // For getting a connection and claiming. It only catches a hang, as the statement has a shorter limit of its own.
    private static final Duration TIME_TO_CLAIM = Duration.ofSeconds(10);

    private final Duration timeLimit;
    private volatile long deadline = System.nanoTime() + TIME_TO_CLAIM.toNanos();
    private volatile boolean handlerStarted;
    private volatile @Nullable Connection connection;
    private volatile @Nullable String serverId;
    private volatile boolean committing;
    private volatile boolean committed;
    private volatile boolean rollbackFailed;
    private boolean rollBack;

    Transaction(Duration timeLimit) {
        this.timeLimit = timeLimit;
    }

    Duration timeLimit() {
        return timeLimit;
    }

    /** Never more than the time limit, which may start at any moment. */
    long nanosLeft() {
        return Math.min(deadline - System.nanoTime(), timeLimit.toNanos());
    }

    /** Starts the time limit. From here on, a failure may be the command's fault. */
    void handlerStarts() {
        deadline = System.nanoTime() + timeLimit.toNanos();
        handlerStarted = true;
    }

    boolean hasHandlerStarted() {
        return handlerStarted;
    }

    void rollBackAtEnd() {
        rollBack = true;
    }

    boolean isToRollBack() {
        return rollBack;
    }

    /** From here on, the server may have the commit. */
    void commitStarts() {
        committing = true;
    }

    boolean isCommitting() {
        return committing;
    }

    /** Before the handler's own hooks, any of which may throw. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
        committed = true;
    }

    boolean hasCommitted() {
        return committed;
    }

    void rollbackFailed() {
        rollbackFailed = true;
    }

    /** False if it was rolled back, which shows that its connection was sound. */
    boolean mayHaveLostConnection() {
        return rollbackFailed || committing;
    }

    void runsOn(Connection connection) {
        this.connection = connection;
    }

    void isKnownAs(String serverId) {
        this.serverId = serverId;
    }

    /** PostgreSQL's id for it, once it holds a claim. */
    Optional<String> serverId() {
        return Optional.ofNullable(serverId);
    }

    /** Leaves the handler nothing to commit. */
    void closeConnection() {
        try (Connection taken = connection) {
            if (taken != null) {
                taken.abort(Runnable::run);
            }
        } catch (SQLException expected) {
            // Closing tells the pool that the connection is dead, by failing to roll it back.
        }
    }
}
