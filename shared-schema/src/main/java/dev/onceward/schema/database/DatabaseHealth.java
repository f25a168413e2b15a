package dev.onceward.schema.database;

import dev.onceward.runtime.background.OutageLog;
import dev.onceward.runtime.failures.Failures;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DataAccessException;

/** Whether the database can take our commands, and if not, why. */
public final class DatabaseHealth {
    static final List<String> TABLES = List.of(
            "commands",
            "unfinished",
            "outcomes",
            "evidence",
            "calls",
            "interventions",
            "external_types",
            "incarnation",
            "losses");

    private static final String OBSTACLE = """
            select case
              -- In any other encoding, some tenants' names and some errors' texts could not be stored.
              when current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII')
                then 'The database''s encoding is ' || current_setting('server_encoding') || '. Onceward needs UTF8.'
              when bool_or(relation is null)
                then 'The database lacks ' || string_agg(distinct name, ', ') filter (where relation is null)
                     || '. Start a service with onceward.migrations.enabled=true first.'
              else 'The user ' || current_user || ' lacks the grants '
                   || string_agg(privilege || ' on ' || name, ', ') filter (where not has_table_privilege(relation, privilege)) || '.'
              end
            from (select 'onceward.' || unnest(?::text[]) as name) as ours, to_regclass(name) as relation,
                 unnest(array['select', 'insert', 'update', 'delete']) as privilege
            """;

    private final Database database;
    private final OutageLog outages = new OutageLog("database's health check");

    public DatabaseHealth(Database database) {
        this.database = database.unchecked();
    }

    /** Throws if the database is set up so that no wait will help. One that does not answer passes. */
    public void requireFitToStart() {
        try {
            obstacle().ifPresent(obstacle -> {
                throw new IllegalStateException(obstacle);
            });
        } catch (DataAccessException e) {
            if (!SqlFailures.isOutage(e)) {
                throw e;
            }
        }
    }

    /** Whether it answers and takes writes. */
    public boolean isWritable() {
        try {
            return !isReadOnly();
        } catch (DataAccessException e) {
            return false;
        }
    }

    /** Whether it also grants all that our statements need. The log says why not. */
    public boolean isUsable() {
        Optional<String> obstacle;
        try {
            obstacle = isReadOnly() ? Optional.of("The database is read-only.") : obstacle();
        } catch (DataAccessException e) {
            obstacle = Optional.of(Failures.forLog(e));
        }
        obstacle.ifPresentOrElse(outages::failed, outages::worked);
        return obstacle.isEmpty();
    }

    /** Whether, besides, none of our statements has failed for good in the last seconds. */
    public boolean isReady() {
        return isUsable() && !database.hasFailingStatement();
    }

    /** True for a standby too. */
    boolean isReadOnly() {
        return database.queryOne("select current_setting('transaction_read_only')::boolean", row -> row.getBoolean(1));
    }

    private Optional<String> obstacle() {
        return database.queryOne(
                OBSTACLE, row -> Optional.ofNullable(row.getString(1)), (Object) TABLES.toArray(String[]::new));
    }
}
