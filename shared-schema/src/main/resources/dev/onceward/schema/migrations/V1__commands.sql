-- A command is a row in commands, and a row in either unfinished or outcomes. One statement makes the first two, and
-- one statement moves it from unfinished to outcomes. Foreign keys would add a query and a row lock to each.

-- What was asked. Only the purge changes a row, so a retry's conflict on the key never waits for a handler.
create table onceward.commands (
  id                  uuid primary key,
  created_at          timestamptz not null default now(),
  fingerprint_version smallint not null,
  tenant              text collate "C" not null,
  subject             text collate "C" not null,
  type                text collate "C" not null,
  key                 text collate "C" not null,
  fingerprint         bytea not null,
  traceparent         text,
  request             bytea, -- as sent; null once purged
  -- The key leads because it tells two rows apart soonest.
  unique (key, tenant, subject, type)
);

-- The work that is left. Locking a row claims the command. The table is small and churns, so it is vacuumed by the
-- count of dead rows, and keeps its empty pages: giving them back takes a lock that would stall intake.
create table onceward.unfinished (
  id            uuid primary key,
  run_at        timestamptz, -- when it may next run; null while it waits for an operator
  publish_at    timestamptz, -- when the relay next publishes it; if in flight, only once the consumers are past this time
  request_bytes int not null,
  attempts      int not null default 0, -- those that failed
  crashes       int not null default 0, -- runs that were announced and never ended
  in_flight     boolean not null, -- a message for it should be on the topic
  state         text not null check (state in ('pending', 'calling', 'awaiting_verification', 'parked')),
  tenant        text collate "C" not null,
  subject       text collate "C" not null,
  type          text collate "C" not null,
  last_error    text,
  constraint whatever_may_run_is_published check ((run_at is null) = (publish_at is null)),
  constraint only_an_operator_is_waited_for check (state = 'awaiting_verification' or (state = 'parked') = (run_at is null))
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000, vacuum_truncate = false);

create index unfinished_to_publish on onceward.unfinished (in_flight, publish_at);
create index unfinished_in_trouble on onceward.unfinished (tenant, state, id) where state <> 'pending';

-- How it ended. The primary key is a second lock on the door: no command ends twice.
create table onceward.outcomes (
  id           uuid primary key,
  completed_at timestamptz not null default statement_timestamp(),
  attempts     int not null,
  state        text not null check (state in ('succeeded', 'rejected')),
  body         bytea -- the result or the problem as it is replayed; null once purged
);

create index outcomes_with_body on onceward.outcomes (completed_at) where body is not null;
create index outcomes_without_body on onceward.outcomes (completed_at) where body is null;

-- What operators did, and why.
create table onceward.interventions (
  command_id uuid not null,
  made_at    timestamptz not null default clock_timestamp(),
  action     text not null,
  operator   text not null check (btrim(operator) <> ''),
  reason     text not null check (btrim(reason) <> ''),
  primary key (command_id, made_at)
);
