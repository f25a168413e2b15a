package dev.onceward.schema.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs one of our statements, in one round trip and under a time limit. It joins the current Spring transaction, and
 * commits by itself outside one.
 */
public final class Database {
    private static final int NETWORK_TIMEOUT_MILLIS = 4_000;

    // A queue's statistics are always stale, and a plan that was cached while a table was small would scan it for
    // good. So our statements are planned once, for an index. The settings are local: they pass through PgBouncer.
    private static final String USE_INDEXES = "select set_config('enable_seqscan', 'off', true),"
            + " set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)";
    private static final String LIMIT_TIME = ", set_config('statement_timeout', '3s', true)";
    // A handler's own statements follow in the same transaction, and must be planned as usual.
    private static final String RESET = "select set_config('enable_seqscan', null, true),"
            + " set_config('plan_cache_mode', null, true), set_config('jit', null, true)";

    /** Reads the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final DataSource dataSource;
    private final Map<String, String> standalone = new ConcurrentHashMap<>();
    private final Map<String, String> joining = new ConcurrentHashMap<>();

    public Database(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    public DataSource dataSource() {
        return dataSource;
    }

    /** Parameters are what the driver takes, and also {@code UUID[]}, {@link Instant} and {@link Duration}. */
    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            boolean joins = TransactionSynchronizationManager.isActualTransactionActive();
            int usualTimeout = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
            List<T> rows = run(connection, framed(sql, joins), reader, parameters);
            if (!joins && !connection.getAutoCommit()) {
                connection.commit();
            }
            connection.setNetworkTimeout(Runnable::run, usualTimeout);
            return rows;
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Onceward", null, e);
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

    public Instant now() {
        return queryOne("select now()", row -> Rows.instant(row, "now"));
    }

    public boolean isReachable() {
        try {
            return queryOne("select not pg_is_in_recovery()", row -> row.getBoolean(1));
        } catch (DataAccessException e) {
            return false;
        }
    }

    private String framed(String sql, boolean joins) {
        return joins
                ? joining.computeIfAbsent(sql, body -> USE_INDEXES + ";" + body + ";" + RESET)
                : standalone.computeIfAbsent(sql, body -> USE_INDEXES + LIMIT_TIME + ";" + body);
    }

    private static <T> List<T> run(
            Connection connection, String framedSql, RowReader<T> reader, @Nullable Object[] parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(framedSql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, forDriver(connection, parameters[i]));
            }
            statement.execute();
            statement.getMoreResults(); // Past the settings.
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.getResultSet()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        }
    }

    private static @Nullable Object forDriver(Connection connection, @Nullable Object value) throws SQLException {
        if (value instanceof UUID[] ids) {
            return connection.createArrayOf("uuid", ids);
        }
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return value instanceof Duration duration ? duration.toString() : value;
    }
}
