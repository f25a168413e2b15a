package dev.onceward.schema.store;

import dev.onceward.handler.Evidence;
import dev.onceward.runtime.json.StrictJson;
import dev.onceward.schema.Decision;
import dev.onceward.schema.database.Database;
import dev.onceward.schema.database.NamedStatement;
import java.util.UUID;

/** Stores what a provider reported. */
public final class EvidenceStore {

    /** Holds for a row of {@code onceward.evidence} that contradicts its record, until an operator acknowledges it. */
    public static final String UNACKNOWLEDGED_CONTRADICTION = """
            contradicts and not exists (
              select from onceward.interventions
              where command_id = evidence.command_id and action = 'acknowledge' and made_at > received_at offset 0)
            """;

    // A provider's texts are cut, so that no reply is too large to keep.
    private static final int MAX_CODE_LENGTH = 255;
    private static final int MAX_RESPONSE_LENGTH = 64 * 1024;

    // The worker settles the command next, so the relay sends a message only if that has not happened within 2 s.
    private static final String DECIDE =
            decision("state = 'pending', last_error = null, run_at = now(), publish_at = now() + interval '2 seconds'");
    private static final String DECIDE_AND_PARK =
            decision("state = 'parked', last_error = :error, run_at = null, publish_at = null");

    // A statement of its own, so that it sees the ending that the ones above may have waited for.
    private static final String KEEP_LATE = """
            with late (command_id, state, lease, code, transaction_id, response) as (
              values (:id::uuid, :state::text, :token::uuid, :code::text, :transactionId::text, :response::text)
            )
            insert into onceward.evidence (command_id, state, lease, code, transaction_id, response, contradicts)
            select late.*,
                   state is distinct from coalesce((select state from onceward.outcomes where id = command_id),
                                                   (select decision_state from onceward.unfinished where id = command_id))
                   or exists (select from onceward.evidence as earlier
                              where earlier.command_id = late.command_id and earlier.transaction_id <> late.transaction_id
                                and earlier.state = 'succeeded')
            from late
            on conflict do nothing
            returning contradicts
            """;

    /** A provider's outcome, and the lease under which it came. */
    public record ProviderReply(UUID commandId, UUID token, Decision decision, Evidence evidence) {}

    private final Database database;

    public EvidenceStore(Database database) {
        this.database = database;
    }

    /** Ends the doubt, and overrules an operator. False if the command is final, or the provider had decided it. */
    public boolean decide(ProviderReply reply) {
        return bind(DECIDE, reply).count() == 1;
    }

    /** The same, for an outcome that cannot be settled until an operator supplies its answer. */
    public boolean decideAndPark(ProviderReply reply, String error) {
        return bind(DECIDE_AND_PARK, reply).param("error", error).count() == 1;
    }

    /** Keeps a reply that decided nothing. Returns whether it contradicts the record. */
    public boolean keepLate(ProviderReply reply) {
        return bind(KEEP_LATE, reply).list(row -> row.getBoolean("contradicts")).contains(true);
    }

    private NamedStatement bind(String sql, ProviderReply reply) {
        Evidence evidence = reply.evidence();
        String transactionId = evidence.transactionId();
        return database.sql(sql)
                .param("id", reply.commandId())
                .param("token", reply.token())
                .param("state", reply.decision().state().word())
                .param("body", reply.decision().body())
                .param("code", StrictJson.storable(evidence.code(), MAX_CODE_LENGTH))
                .param(
                        "transactionId",
                        transactionId == null ? null : StrictJson.storable(transactionId, MAX_CODE_LENGTH))
                .param("response", StrictJson.storable(evidence.response(), MAX_RESPONSE_LENGTH));
    }

    private static String decision(String changes) {
        return """
                with decided as (
                  update onceward.unfinished
                  set %s, decided_by = 'provider', decision_state = :state, decision_body = :body, lease = null, in_flight = false
                  where id = :id and %s
                  returning id, decision_state
                )
                insert into onceward.evidence (command_id, state, contradicts, lease, code, transaction_id, response)
                select id, decision_state, false, :token, :code, :transactionId, :response from decided
                returning command_id
                """.formatted(changes, Transition.PROVIDER_DECIDES.guard());
    }
}
