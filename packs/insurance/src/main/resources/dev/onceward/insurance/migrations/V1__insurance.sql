-- Money is in whole minor units. Each reference names the tenant too, so that no row can point at another tenant's.

create table customers (
  id          uuid primary key default gen_random_uuid(),
  tenant      text not null,
  name        text not null,
  national_id text not null,
  unique (tenant, national_id),
  unique (tenant, id)
);

create table quotes (
  id           uuid primary key default gen_random_uuid(),
  tenant       text not null,
  customer_id  uuid not null,
  command_id   uuid not null, -- the reference that the insurer knows it by
  branch       text not null,
  quote_number text not null,
  premium      bigint not null,
  unique (tenant, id),
  foreign key (tenant, customer_id) references customers (tenant, id)
);

-- Taken before the insurer is asked for a policy, so that a second key for the same quote never reaches it.
create table quote_reservations (
  quote_id   uuid primary key references quotes,
  command_id uuid not null
);

create table policies (
  id            uuid primary key default gen_random_uuid(),
  tenant        text not null,
  quote_id      uuid not null unique,
  command_id    uuid not null,
  policy_number text not null,
  unique (tenant, id),
  foreign key (tenant, quote_id) references quotes (tenant, id)
);

create table payments (
  id             uuid primary key default gen_random_uuid(),
  tenant         text not null,
  policy_id      uuid not null,
  command_id     uuid not null,
  amount         bigint not null check (amount > 0),
  transaction_id text not null,
  foreign key (tenant, policy_id) references policies (tenant, id)
);
