create table textbook_commands (
  id          uuid primary key,
  created_at  timestamptz not null default now(),
  key         text collate "C" not null,
  tenant      text collate "C" not null,
  subject     text collate "C" not null,
  type        text collate "C" not null,
  fingerprint bytea not null,
  request     bytea not null,
  result      bytea, -- null while it is pending
  unique (key, tenant, subject, type)
);
