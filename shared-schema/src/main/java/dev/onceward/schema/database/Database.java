package dev.onceward.schema.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs one of our statements, in one round trip and under a time limit. It joins the current Spring transaction, and
 * commits by itself outside one. After a restart or a failover it fails until the records have been checked for lost
 * commits.
 */
public final class Database {
    // A second more than the server allows a statement.
    private static final int NETWORK_TIMEOUT_MILLIS = 4_000;

    /** Reads the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** What a connection of the pool has when no handler or caller has changed it. */
    private record UsualSettings(String role, String searchPath) {}

    /** What all views of one database share. */
    private record Shared(
            StatementFaults faults, RecentCommits recentCommits, AtomicReference<@Nullable UsualSettings> usual) {}

    private final DataSource dataSource;
    private final boolean checked;
    private final Joining whose;
    private final Shared shared;
    private final Map<String, StatementFrame> standalone = new ConcurrentHashMap<>();
    private final Map<String, StatementFrame> joining = new ConcurrentHashMap<>();

    public Database(DataSource dataSource) {
        this(
                dataSource,
                true,
                Joining.OWN,
                new Shared(new StatementFaults(), new RecentCommits(), new AtomicReference<>()));
    }

    private Database(DataSource dataSource, boolean checked, Joining whose, Shared shared) {
        this.dataSource = dataSource;
        this.checked = checked;
        this.whose = whose;
        this.shared = shared;
    }

    /** The same database, also before it has been checked for lost commits: for that check, and for operators' reads. */
    public Database unchecked() {
        return new Database(dataSource, false, whose, shared);
    }

    /** The same database, through a wrapper of its data source. */
    public Database through(DataSource wrapper) {
        return new Database(wrapper, checked, whose, shared);
    }

    /** The same database, for statements that join another's transaction. */
    public Database joining(Joining whose) {
        return new Database(dataSource, checked, whose, shared);
    }

    public DataSource dataSource() {
        return dataSource;
    }

    public RecentCommits recentCommits() {
        return shared.recentCommits();
    }

    public NamedStatement sql(String sql) {
        return new NamedStatement(this, sql);
    }

    /** Parameters are what the driver takes, and also {@code UUID[]}, {@link Instant} and {@link Duration}. */
    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try (var borrowed = new BorrowedConnection(connection, NETWORK_TIMEOUT_MILLIS)) {
            boolean joins = TransactionSynchronizationManager.isActualTransactionActive();
            List<T> rows = run(connection, sql, joins, reader, parameters);
            if (!joins) {
                borrowed.commit();
            }
            return rows;
        } catch (SQLException e) {
            shared.faults().note(sql, e);
            throw new OwnStatementException(e);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    /** For a statement that always gives one row. */
    public <T> T queryOne(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        return query(sql, reader, parameters).get(0);
    }

    /** For a statement that returns a row for each one that it changed. */
    public int change(String sql, @Nullable Object... parameters) {
        return query(sql, row -> true, parameters).size();
    }

    /**
     * Runs several of our statements in one transaction, which a throw rolls back.
     *
     * @param maxPause how long the work may go without a statement, so that a frozen process keeps no lock
     */
    public <T> T inTransaction(Duration maxPause, Supplier<T> work) {
        try {
            return requireNonNull(new TransactionTemplate(new DataSourceTransactionManager(dataSource))
                    .execute(transaction -> {
                        new JdbcTemplate(dataSource)
                                .execute("%s; select %s, set_config('idle_in_transaction_session_timeout', '%s', true)"
                                        .formatted(
                                                StatementFrame.READ_COMMITTED,
                                                StatementFrame.LIMIT_TIME,
                                                maxPause.toMillis()));
                        return work.get();
                    }));
        } catch (TransactionException e) {
            // So that callers meet one kind of failure, whether a statement or the commit went unanswered.
            throw new DataAccessResourceFailureException("Onceward's transaction failed", e);
        }
    }

    /** The same, for work without a result. */
    public void runInTransaction(Duration maxPause, Runnable work) {
        inTransaction(maxPause, () -> {
            work.run();
            return true;
        });
    }

    /** Runs the action once the current transaction has committed, after the hooks of its handler. */
    public static void afterCommit(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                if (status == STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }

    /** Tells this database from all others, and stays the same on its standbys. */
    public String identity() {
        return queryOne(
                "select system_identifier || '/' || current_database() from pg_control_system()",
                row -> row.getString(1));
    }

    public Instant now() {
        return queryOne("select now()", row -> Rows.instant(row, "now"));
    }

    boolean hasFailingStatement() {
        return shared.faults().isRecent();
    }

    private <T> List<T> run(
            Connection connection, String sql, boolean joins, RowReader<T> reader, @Nullable Object[] parameters)
            throws SQLException {
        StatementFrame frame = joins
                ? joining.computeIfAbsent(sql, body -> StatementFrame.joining(body, checked, whose))
                : standalone.computeIfAbsent(sql, body -> StatementFrame.alone(body, checked));
        UsualSettings usual = shared.usual().get();
        try (PreparedStatement statement = connection.prepareStatement(frame.sql())) {
            int index = 0;
            if (frame.takesIdentity()) {
                bind(statement, ++index, usual == null ? null : usual.role());
                bind(statement, ++index, usual == null ? null : usual.searchPath());
            }
            for (Object parameter : parameters) {
                bind(statement, ++index, parameter);
            }
            statement.execute();
            for (int result = 0; result < frame.resultsBefore(); result++) {
                if (usual == null && !joins && result == 1) {
                    rememberUsual(statement.getResultSet());
                }
                statement.getMoreResults();
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.getResultSet()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        }
    }

    // The first statement that commits by itself runs at the start or in the background, in no caller's context.
    private void rememberUsual(ResultSet settings) throws SQLException {
        settings.next();
        shared.usual().compareAndSet(null, new UsualSettings(settings.getString(1), settings.getString(2)));
    }

    private static void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            // For a null without a type, the driver would end the transaction between our settings and the statement.
            statement.setNull(index, Types.VARCHAR);
        } else if (value instanceof UUID[] ids) {
            statement.setArray(index, statement.getConnection().createArrayOf("uuid", ids));
        } else if (value instanceof Instant instant) {
            statement.setObject(index, instant.atOffset(ZoneOffset.UTC));
        } else {
            statement.setObject(index, value instanceof Duration duration ? duration.toString() : value);
        }
    }
}
