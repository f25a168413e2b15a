package dev.onceward.dev.chaos;

import dev.onceward.dev.insurer.Ledger;
import dev.onceward.embedded.DatabaseAddress;
import dev.onceward.schema.State;
import dev.onceward.schema.database.Rows;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Compares our records of external commands with the insurer's ledger. */
record LedgerAudit(DatabaseAddress database, Ledger ledger, Excuses excuses) {

    /** Those that only an operator can end: a quote in doubt, and a policy that the insurer says it never got. */
    private static final String MAY_BE_LEFT = """
            state = 'awaiting_verification' and
              ((type = 'start-quote' and run_at is null) or (type = 'issue-policy' and last_error like '%knows no policy%'))""";

    private static final String COMMANDS = """
            select id, command.type, coalesce(outcome.state, open.state) as state, coalesce(open.may_be_left, false) as may_be_left,
                   ours.numbers, reservation.command_id is not null as holds_reservation
            from onceward.commands as command
            left join onceward.outcomes as outcome using (id)
            left join (select id, state, %s as may_be_left from onceward.unfinished) as open using (id)
            left join quote_reservations as reservation on reservation.command_id = id
            left join (select command_id as id, array_agg(number) as numbers
                       from (select command_id, quote_number as number from quotes
                             union all select command_id, policy_number from policies
                             union all select command_id, transaction_id from payments) as numbered
                       group by command_id) as ours using (id)
            where command.type in ('start-quote', 'issue-policy', 'collect-payment')
            """.formatted(MAY_BE_LEFT);

    /** How many commands can still end by themselves. */
    long unsettled() {
        return database
                .jdbc()
                .sql("select id, type, (" + MAY_BE_LEFT + ") is true as may_be_left from onceward.unfinished")
                .query((row, number) -> canEnd(Rows.id(row), row.getString("type"), row.getBoolean("may_be_left")))
                .list()
                .stream()
                .filter(can -> can)
                .count();
    }

    private boolean canEnd(UUID id, String type, boolean mayBeLeft) {
        if (excuses.wasSetAside(id) && !type.startsWith("create-")) {
            return false;
        }
        return !mayBeLeft
                || (type.equals("issue-policy") && !numbersAtInsurer(id).isEmpty());
    }

    List<Guarantee> guarantees() {
        var once = new Guarantee("No external command was done twice");
        var truthful = new Guarantee("Each is recorded as the insurer's ledger has it");
        var left = new Guarantee("Only what cannot be found out is left for an operator");
        Set<String> references = new HashSet<>();
        database.jdbc().sql(COMMANDS).query(row -> {
            UUID id = Rows.id(row);
            references.add(id.toString());
            State state = State.of(row.getString("state"));
            List<String> theirs = numbersAtInsurer(id);
            List<String> ours = row.getArray("numbers") == null
                    ? List.of()
                    : List.of((String[]) row.getArray("numbers").getArray());
            Supplier<String> breach =
                    () -> id + " is " + state.word() + " with " + ours + "; the insurer has " + theirs;
            once.check(theirs.size() <= 1, breach);
            if (state.isFinal()) {
                boolean succeeded = state == State.SUCCEEDED;
                truthful.check(
                        ours.equals(theirs)
                                && succeeded == !ours.isEmpty()
                                && (succeeded || !row.getBoolean("holds_reservation")),
                        breach);
            } else if (!excuses.wasSetAside(id)) {
                left.check(
                        row.getBoolean("may_be_left")
                                && ours.isEmpty()
                                && (row.getString("type").equals("start-quote") || theirs.isEmpty()),
                        breach);
            }
        });
        // If a key ran again under a new command id, the insurer's first entry would match no command.
        var known = new Guarantee("Every act of the insurer has its command");
        ledger.all().forEach(entry -> known.check(references.contains(entry.reference()), entry::toString));
        return List.of(once, truthful, left, known);
    }

    private List<String> numbersAtInsurer(UUID id) {
        return ledger.entries(id).stream().map(Ledger.Entry::number).toList();
    }
}
