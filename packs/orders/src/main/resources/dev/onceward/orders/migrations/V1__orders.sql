create table orders (
  id           uuid primary key,
  created_at   timestamptz not null default now(),
  tenant       text not null,
  customer_id  text not null,
  -- The idempotency key. Not unique: two subjects may use one key, and a key is new again after its retention.
  external_key text not null
);

-- An order and its items are written by one statement. A foreign key would add a query and a row lock for each item.
create table order_items (
  order_id uuid not null,
  line     int not null,
  quantity int not null check (quantity > 0),
  sku      text not null,
  primary key (order_id, line)
);
