-- The run of the server in which the records were last checked for lost commits. A restart, a promoted standby and a
-- restored disk all have another start time, and a restored dump gives this table another oid.
create table onceward.incarnation (
  only_row   boolean primary key default true check (only_row),
  started_at timestamptz not null,
  table_oid  oid not null,
  timeline   text, -- null until a service has noted it, and where the server does not tell
  checked_at timestamptz not null
);
-- A database that holds records may be an old backup, so it starts out unchecked.
insert into onceward.incarnation (started_at, table_oid, checked_at)
select time, 'onceward.incarnation'::regclass, time
from (select case when exists (select from onceward.commands) then 'epoch' else pg_postmaster_start_time() end) as run (time);

-- Our statements start with this, so that none of them runs on records that may be incomplete.
create function onceward.require_checked() returns void language plpgsql stable as $$
begin
  if not exists (select from onceward.incarnation where started_at = pg_postmaster_start_time() and table_oid = tableoid) then
    raise 'The database has restarted or failed over, and no API or processor has checked it for lost commits yet'
      using errcode = 'OW001';
  end if;
end $$;

-- Each time that commits were found to be lost. An operator acknowledges it in onceward.interventions.
create table onceward.losses (
  id         uuid primary key default gen_random_uuid(),
  started_at timestamptz not null unique, -- of the server that lacks them
  noticed_at timestamptz not null default now(),
  restored   bigint not null default 0,
  doubted    bigint not null default 0
);

alter table onceward.unfinished
  add calls        int not null default 0, -- leases taken for a call; the topic is told each number before its call starts
  add free_retries int not null default 0; -- failures since the last attempt that were not counted as one

-- The calls that may have reached a provider.
create table onceward.calls (
  command_id uuid not null,
  number     int not null,
  started_at timestamptz not null default statement_timestamp(),
  primary key (command_id, number)
);

-- The JSON Schema of the provider's answer, which an operator's verdict must fit.
alter table onceward.external_types add answer_schema text;

-- Where the services do not own the tables, whoever may record commands gets the new ones too.
do $$
declare
  service text;
begin
  for service in
    select distinct case when grantee = 0 then 'public' else grantee::regrole::text end
    from pg_class, aclexplode(relacl)
    where oid = 'onceward.commands'::regclass and privilege_type = 'INSERT' and grantee <> relowner
  loop
    execute 'grant select, insert, update, delete'
      ' on onceward.incarnation, onceward.losses, onceward.calls, onceward.external_types to ' || service;
    execute 'grant execute on function onceward.require_checked to ' || service;
  end loop;
end $$;
