package dev.onceward.console.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onceward.console.access.Operator;
import dev.onceward.console.errors.ConsoleRefusal;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.Rows;
import dev.onceward.schema.store.EvidenceStore;
import dev.onceward.schema.store.SubState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads single commands, if they are the operator's. */
@Component
public final class CommandDetailLoader {
    private static final int MAX_ENTRIES = 200;

    private static final String COMMAND = """
            select %s, traceparent, request, body, crashes, run_at, decided_by, decision_state, decision_body,
                   %s as sub_state,
                   case when call_ends_at > now() then call_ends_at end as lease_ends_at,
                   exists (select from onceward.evidence where command_id = wanted.id and %s) as contradicted,
                   resend_allowed and run_at is not null as resend_planned,
                   left(encode(sha256(convert_to(concat_ws(' ',
                     (select count(*) from onceward.interventions where command_id = wanted.id),
                     (select count(*) from onceward.evidence where command_id = wanted.id),
                     extract(epoch from call_ends_at), call_ends_at > now()), 'UTF8')), 'hex'), 16) as version
            %s
            """.formatted(
            Summary.COLUMNS, SubState.sqlFor("open"), EvidenceStore.UNACKNOWLEDGED_CONTRADICTION, Summary.JOINED);

    private static final String EVIDENCE =
            "select * from onceward.evidence where command_id = :id order by received_at desc limit :limit";

    private static final String HISTORY = """
            select * from (
              select made_at as at, action as event, operator, reason from onceward.interventions where command_id = :id
              union all select created_at, 'accepted', null, null from onceward.commands where id = :id
              union all select started_at, 'called', null, null from onceward.calls where command_id = :id
              union all select in_doubt_since, 'doubted', null, null from onceward.unfinished
                        where id = :id and in_doubt_since is not null
                          and not exists (select from onceward.calls where command_id = :id and started_at <= in_doubt_since)
              union all select received_at, case when contradicts then 'contradicted' else 'reported' end, null, null
                        from onceward.evidence where command_id = :id
              union all select completed_at, state, null, null from onceward.outcomes where id = :id
              order by at desc
              limit :limit
            ) as latest
            order by at, event
            """;

    private final Database database;

    public CommandDetailLoader(Database database) {
        this.database = database.unchecked();
    }

    /** Throws a {@link ConsoleRefusal} if the operator has no such command. */
    public CommandDetail of(Operator operator, String pastedId) {
        UUID id = new Pasted(pastedId).id().orElseThrow(ConsoleRefusal::noSuchCommand);
        Scope scope = Scope.of(operator, database);
        Map<String, Object> parameters = Map.of("id", id, "ids", new UUID[] {id}, "limit", MAX_ENTRIES);
        // The version is read first, so that it never vouches for something that the reader was not shown.
        return scope.query(COMMAND, CommandDetailLoader::detail, parameters).stream()
                .findAny()
                .orElseThrow(ConsoleRefusal::noSuchCommand)
                .with(
                        scope.query(EVIDENCE, CommandDetailLoader::evidence, parameters),
                        scope.query(HISTORY, CommandDetailLoader::event, parameters));
    }

    private static CommandDetail detail(ResultSet row) throws SQLException {
        Summary command = Summary.read(row);
        return new CommandDetail(
                command,
                row.getString("traceparent"),
                text(row, "request"),
                text(row, "body"),
                State.of(command.state()).isFinal() ? null : progress(row),
                row.getBoolean("contradicted"),
                row.getString("version"),
                List.of(),
                List.of());
    }

    private static CommandDetail.Progress progress(ResultSet row) throws SQLException {
        return new CommandDetail.Progress(
                row.getInt("crashes"),
                Rows.instantOrNull(row, "run_at"),
                Rows.instantOrNull(row, "lease_ends_at"),
                row.getBoolean("resend_planned"),
                SubState.valueOf(row.getString("sub_state")),
                row.getString("decided_by"),
                row.getString("decision_state"),
                text(row, "decision_body"));
    }

    private static CommandDetail.Evidence evidence(ResultSet row) throws SQLException {
        return new CommandDetail.Evidence(
                Rows.instant(row, "received_at"),
                row.getString("state"),
                row.getString("code"),
                row.getString("transaction_id"),
                row.getString("response"),
                row.getBoolean("contradicts"));
    }

    private static CommandDetail.Event event(ResultSet row) throws SQLException {
        return new CommandDetail.Event(
                Rows.instant(row, "at"), row.getString("event"), row.getString("operator"), row.getString("reason"));
    }

    private static @Nullable String text(ResultSet row, String column) throws SQLException {
        byte[] bytes = row.getBytes(column);
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
