package dev.onceward.schema.database;

import static java.util.Objects.requireNonNull;

import dev.onceward.runtime.tracing.TraceHeaders;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the values that JDBC has no getter for. */
public final class Rows {

    private Rows() {}

    public static UUID id(ResultSet row) throws SQLException {
        return row.getObject("id", UUID.class);
    }

    /** Reads the columns {@code traceparent} and {@code trace_headers}. */
    public static TraceHeaders trace(ResultSet row) throws SQLException {
        return TraceHeaders.of(row.getString("traceparent"), row.getString("trace_headers"));
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return requireNonNull(instantOrNull(row, column), column);
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }
}
