package dev.onceward.schema.store;

import dev.onceward.schema.database.BorrowedConnection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for the commands that processors have ended. It keeps one connection of the pool for that. */
public final class WakeUpListener {
    private static final Logger log = LoggerFactory.getLogger(WakeUpListener.class);
    private static final int QUIET_MILLIS = 500;
    private static final int ANSWER_MILLIS = 2_000;

    private final DataSource dataSource;
    private final Consumer<Stream<UUID>> ended;
    private volatile boolean listening;
    private boolean behindPooler;

    public WakeUpListener(DataSource dataSource, Consumer<Stream<UUID>> ended) {
        this.dataSource = dataSource;
        this.ended = ended;
    }

    public boolean isListening() {
        return listening;
    }

    /** Returns when the thread is interrupted or the server is read-only, and throws when the connection is lost. */
    public void listen() throws SQLException {
        if (behindPooler) {
            return;
        }
        try (Connection connection = dataSource.getConnection();
                var borrowed = new BorrowedConnection(connection, ANSWER_MILLIS);
                Statement statement = connection.createStatement()) {
            borrowed.autoCommit(true);
            PGConnection postgres = connection.unwrap(PGConnection.class);
            behindPooler = isBehindPooler(statement, postgres);
            if (behindPooler) {
                log.info("The database is behind a pooler, so waiting requests poll it");
                return;
            }
            statement.execute("listen " + WakeUps.CHANNEL);
            try {
                receive(statement, postgres);
            } finally {
                listening = false;
                // It goes back to the pool. If it is dead, failing here tells the pool so.
                statement.execute("unlisten *");
            }
        }
    }

    private void receive(Statement statement, PGConnection postgres) throws SQLException {
        listening = true;
        while (!Thread.currentThread().isInterrupted()) {
            PGNotification[] notifications = postgres.getNotifications(QUIET_MILLIS);
            if (notifications.length == 0 && isReadOnly(statement)) {
                return;
            }
            ended.accept(
                    Arrays.stream(notifications).flatMap(notification -> WakeUps.ids(notification.getParameter())));
        }
    }

    // Silence may be a dead connection, on which this throws, or a primary that has been demoted.
    private static boolean isReadOnly(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("show transaction_read_only")) {
            return row.next() && row.getString(1).equals("on");
        }
    }

    // A pooler makes up the process id that it gives a client. Through it, LISTEN would send our notifications to
    // whichever client has that server connection next, whose driver would keep them for good.
    private static boolean isBehindPooler(Statement statement, PGConnection postgres) throws SQLException {
        try (ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
            return !row.next() || row.getInt(1) != postgres.getBackendPID();
        }
    }
}
