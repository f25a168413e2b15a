-- The 16 seconds in which an id was made: the first 34 bits of a UUIDv7.
create function onceward.period_of(id uuid) returns bytea language sql immutable parallel safe
  return set_byte(substr(uuid_send(id), 1, 5), 4, get_byte(uuid_send(id), 4) & 192);

-- Lists the commands of a tenant or a type, newest first. It holds no id, so the commands of a period share one entry
-- and each adds only its row's address. The period leads, so inserts stay at the end.
create index commands_by_period on onceward.commands (onceward.period_of(id), tenant, type);

create index outcomes_rejected on onceward.outcomes (id) where state = 'rejected';
