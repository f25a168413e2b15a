package dev.onceward.bench.lab;

import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.embedded.Patience;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One system's database, over one connection: opening another costs as much as hundreds of orders. */
public final class Tables implements AutoCloseable {
    // All but what a system writes once, at its start.
    private static final String FILLED_BY_LOAD = """
            select relid::regclass::text from pg_stat_user_tables
            where relname !~ '(schema_history|migrations|versions|types|incarnation)$'
            order by 1
            """;

    private final DatabaseAddress address;
    private final SingleConnectionDataSource connection;
    private final JdbcClient jdbc;

    Tables(DatabaseAddress address) {
        this.address = address;
        connection = new SingleConnectionDataSource(address.url(), address.user(), address.password(), true);
        jdbc = JdbcClient.create(connection);
        // A small sample keeps the ANALYZE after every turn short.
        run("set default_statistics_target = 10");
    }

    public DatabaseAddress address() {
        return address;
    }

    public JdbcClient jdbc() {
        return jdbc;
    }

    public long count(String sql, Object... parameters) {
        return jdbc.sql(sql).params(parameters).query(Long.class).single();
    }

    public OffsetDateTime now() {
        return jdbc.sql("select now()").query(OffsetDateTime.class).single();
    }

    public List<String> names() {
        return jdbc.sql(FILLED_BY_LOAD).query((row, number) -> row.getString(1)).list();
    }

    public boolean isEmpty(String table) {
        return count("select count(*) from (select from " + table + " limit 1) as any_one") == 0;
    }

    public void awaitNothingUnfinished() {
        Patience.until("all commands to end", Duration.ofMinutes(10), () -> isEmpty("onceward.unfinished"));
    }

    /** Does now what autovacuum and the checkpointer would do in another system's turn. */
    void tidy() {
        run("vacuum (analyze, skip_locked) " + String.join(", ", names()));
        run("checkpoint");
    }

    void clear() {
        Patience.until("the tables to be emptied", Duration.ofMinutes(1), () -> {
            try {
                run("truncate " + String.join(", ", names()) + " cascade");
                return true;
            } catch (ConcurrencyFailureException deadlockWithThePurge) {
                return false;
            }
        });
    }

    @Override
    public void close() {
        connection.destroy();
    }

    private void run(String sql) {
        jdbc.sql(sql).update();
    }
}
