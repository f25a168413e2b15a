package dev.onceward.schema.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.util.ClassUtils;

/** Replaces the connections of the application's pool. */
final class Pools {
    private static final boolean HAS_HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", Pools.class.getClassLoader());

    private Pools() {}

    /** Hikari replaces each as soon as it is idle. JDBC has no such call, so any other pool loses one each time. */
    static void renew(DataSource dataSource) throws SQLException {
        if (HAS_HIKARI && dataSource.isWrapperFor(HikariDataSource.class)) {
            dataSource.unwrap(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
        } else {
            try (Connection connection = dataSource.getConnection()) {
                connection.abort(Runnable::run);
            }
        }
    }
}
