-- An external call's progress lies on the unfinished row, so that each transition is one statement on one row.
alter table onceward.unfinished
  add prepared       boolean not null default false,
  add resend_allowed boolean not null default false, -- by an operator, or by a look-up after the settling time
  add lease          uuid, -- the token of the call or look-up that is under way, or whose worker never came back
  add call_ends_at   timestamptz, -- the end of the last call's lease
  add in_doubt_since timestamptz, -- the first call that may have left
  add decided_by     text,
  add decision_state text,
  add decision_body  bytea,
  add constraint doubt_has_a_start check (state in ('pending', 'parked') or in_doubt_since is not null),
  add constraint a_decision_is_whole_and_ends_the_doubt check (
    num_nulls(decided_by, decision_state, decision_body) = 3
    or (num_nulls(decided_by, decision_state, decision_body) = 0 and state in ('pending', 'parked')));

-- Every outcome that a provider reported, also those that came late.
create table onceward.evidence (
  command_id     uuid not null,
  lease          uuid not null,
  received_at    timestamptz not null default now(),
  contradicts    boolean not null, -- it differs from what had been recorded
  state          text not null check (state in ('succeeded', 'rejected')),
  code           text not null,
  transaction_id text,
  response       text, -- null once purged
  primary key (command_id, lease)
);

create index evidence_that_contradicts on onceward.evidence (received_at) where contradicts;

-- Processors list these, so that a restore knows which commands may have reached a provider.
create table onceward.external_types (type text collate "C" primary key);
