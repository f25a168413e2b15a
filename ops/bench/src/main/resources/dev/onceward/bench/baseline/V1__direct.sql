create table direct_keys (
  key         text collate "C",
  tenant      text collate "C",
  subject     text collate "C",
  type        text collate "C",
  fingerprint bytea not null,
  result      bytea,
  created_at  timestamptz not null default now(),
  primary key (key, tenant, subject, type)
);
