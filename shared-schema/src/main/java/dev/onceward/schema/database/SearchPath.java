package dev.onceward.schema.database;

import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Keeps our schema from hiding {@code public}. PostgreSQL's default path starts with the schema that is named like the
 * user, so for a user named {@code onceward} the application's own tables would be made and looked for in ours.
 */
public final class SearchPath {
    private static final Logger log = LoggerFactory.getLogger(SearchPath.class);

    // A path that someone has chosen stays. So does that of a user who could not make tables in public.
    private static final String IS_HIDDEN = """
            select exists (
              select from pg_settings, pg_namespace as public
              where name = 'search_path' and setting = '"$user", public' and source in ('default', 'configuration file')
                and session_user = 'onceward' and current_user = session_user
                and public.nspname = 'public' and has_schema_privilege(public.oid, 'create')
                and not current_setting('transaction_read_only')::boolean)
            """;
    private static final String IN_BOTH = """
            select tablename from pg_tables
            where schemaname in ('onceward', 'public') and tablename <> all(?::text[] || array['flyway_schema_history'])
            group by tablename having count(*) = 2
            """;
    // For the user, and not for a connection, so that it holds through PgBouncer and for the application's other tools.
    // Ours stays on the path, as an earlier release may have put the packs' tables there.
    private static final String PUBLIC_FIRST = """
            do $$ begin
              execute format('alter role current_user in database %I set search_path = public, "$user"', current_database());
            end $$
            """;

    private SearchPath() {}

    public static void keepPublicFirst(DataSource dataSource) {
        try {
            if (Migrator.underLock(dataSource, connection -> reorder(JdbcClient.create(connection)))) {
                log.info("The search_path of the user onceward now starts with public");
                Pools.renew(dataSource);
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Renewing the pool", null, e);
        }
    }

    private static boolean reorder(JdbcClient jdbc) {
        if (!jdbc.sql(IS_HIDDEN).query(Boolean.class).single()) {
            return false;
        }
        List<?> twins = jdbc.sql(IN_BOTH)
                .param(DatabaseHealth.TABLES.toArray(String[]::new))
                .query()
                .singleColumn();
        if (twins.isEmpty()) {
            jdbc.sql(PUBLIC_FIRST).update();
        } else {
            log.warn("The tables {} are in both onceward and public. Those in onceward stay the ones in use", twins);
        }
        return twins.isEmpty();
    }
}
