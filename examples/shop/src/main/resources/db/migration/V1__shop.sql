create table orders (
  id uuid primary key,
  tenant text not null,
  version bigint not null,
  created_at timestamptz not null,
  created_by text not null,
  changed_by text not null,
  state text not null,
  total_cents bigint not null,
  paid_cents bigint not null,
  refunded_cents bigint not null check (refunded_cents <= paid_cents),
  delivery_address text not null,
  note text
);

create index unpaid_orders on orders (created_at) where state = 'PLACED';

create table refunds (
  id uuid primary key,
  tenant text not null,
  version bigint not null,
  created_at timestamptz not null,
  created_by text not null,
  changed_by text not null,
  order_id uuid not null references orders,
  cents bigint not null
);
