package dev.onceward.dev.faults;

import dev.onceward.embedded.Patience;
import dev.onceward.embedded.Ports;
import dev.onceward.embedded.Postgres;
import dev.onceward.embedded.PrivateFolder;
import dev.onceward.embedded.Stack;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;

/** A real streaming standby, whose stream can be stalled before it is promoted. */
public final class Standby {

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    // These belong to the running primary.
    private static final Pattern NOT_COPIED = Pattern.compile("postmaster\\.\\w+|epg-lock|(pg_wal|pg_replslot)/.+");

    private final Postgres primary;
    private final Postgres server;
    private final FaultProxy stream;

    /** Returns when it has caught up with the primary. */
    public Standby(Postgres primary, Stack stack) {
        this.primary = primary;
        server = stack.addPostgres();
        stream = new FaultProxy(primary.address().socket());
        Patience.unchecked(this::takeBaseBackup);
        server.start();
        awaitCaughtUp();
    }

    public Postgres server() {
        return server;
    }

    /** From now on a commit on the primary waits until this standby has it. */
    public void makeSynchronous() {
        primary.set("synchronous_standby_names", "*");
        awaitReplication("sync_state = 'sync'");
    }

    public void awaitCaughtUp() {
        String end = primary.address()
                .jdbc()
                .sql("select pg_current_wal_lsn()")
                .query(String.class)
                .single();
        awaitReplication("replay_lsn >= '" + end + "'");
    }

    /** It gets nothing more from the primary, and the connection stays open. */
    public void stall() {
        stream.stall();
    }

    /** Kills the primary, and takes its place with what it has received. */
    public Postgres promote() {
        primary.kill();
        stream.close();
        Assert.state(
                server.address()
                        .jdbc()
                        .sql("select pg_promote()")
                        .query(Boolean.class)
                        .single(),
                "The standby was not promoted.");
        return server;
    }

    private void awaitReplication(String condition) {
        Patience.until(
                "the standby",
                PATIENCE,
                () -> primary.address().count("select count(*) from pg_stat_replication where " + condition) > 0);
    }

    // The embedded binaries have no pg_basebackup, so this takes the same steps through SQL.
    private boolean takeBaseBackup() throws IOException, SQLException {
        Path copy = PrivateFolder.make(server.data());
        String slot = "standby_" + server.port();
        try (Connection session = primary.address().dataSource().getConnection()) {
            JdbcClient jdbc = JdbcClient.create(new SingleConnectionDataSource(session, true));
            jdbc.sql("select pg_create_physical_replication_slot(?, true), pg_backup_start('standby', true)")
                    .param(slot)
                    .query()
                    .singleRow();
            copyFolder(primary.data());
            Files.writeString(
                    copy.resolve("backup_label"),
                    jdbc.sql("select labelfile from pg_backup_stop(false)")
                            .query(String.class)
                            .single());
        }
        Files.writeString(
                copy.resolve("postgresql.auto.conf"),
                "primary_conninfo = 'host=%s port=%d user=%s password=%s'%nprimary_slot_name = '%s'%n"
                        .formatted(
                                Ports.LOOPBACK,
                                stream.port(),
                                Postgres.USER,
                                primary.address().password(),
                                slot));
        Files.createFile(copy.resolve(Postgres.STANDBY_SIGNAL));
        return true;
    }

    private void copyFolder(Path folder) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Path name = primary.data().relativize(entry);
                if (!NOT_COPIED.matcher(name.toString()).matches()) {
                    Files.copy(entry, server.data().resolve(name));
                    if (Files.isDirectory(entry)) {
                        copyFolder(entry);
                    }
                }
            }
        }
    }
}
