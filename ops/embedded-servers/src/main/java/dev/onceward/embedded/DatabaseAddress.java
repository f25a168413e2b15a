package dev.onceward.embedded;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** How to reach one PostgreSQL database. */
public record DatabaseAddress(String url, String user, String password) {

    /** It opens a connection for each statement, so it outlasts any restart. */
    public JdbcClient jdbc() {
        return JdbcClient.create(dataSource());
    }

    public DataSource dataSource() {
        return new DriverManagerDataSource(url, user, password);
    }

    public long count(String sql, Object... parameters) {
        return jdbc().sql(sql).params(parameters).query(Long.class).single();
    }

    /** Creates an empty database on the same server. */
    public DatabaseAddress newDatabase() {
        String name = "onceward_" + UUID.randomUUID().toString().substring(0, 8);
        jdbc().sql("create database " + name).update();
        return withDatabase(name);
    }

    private DatabaseAddress withDatabase(String name) {
        return new DatabaseAddress(url.replaceFirst("(//[^/]+/)[^?]*", "$1" + name), user, password);
    }

    public InetSocketAddress socket() {
        URI server = URI.create(url.substring("jdbc:".length()));
        return new InetSocketAddress(server.getHost(), server.getPort() < 0 ? 5432 : server.getPort());
    }

    /** The same database at another port on loopback, such as a proxy's. */
    public DatabaseAddress atPort(int port) {
        return new DatabaseAddress(url.replaceFirst("//[^/]+", "//" + Ports.LOOPBACK + ":" + port), user, password);
    }

    @Override
    public String toString() {
        return url;
    }
}
