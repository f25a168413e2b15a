-- Stores :records final orders, as of :now and with the default retention. The oldest fifth is due to lose its keys,
-- and all others but the newest tenth their results: the purge must have work for as long as the turns last. The
-- orders' own rows are left out, as the purge never reads them and new ones go to the end of their indexes.
--
-- Each part runs in a session of its own, beside the others and after this beginning. A statement ends with a semicolon
-- at the end of a line.
set synchronous_commit = off;
set maintenance_work_mem = '1GB';

create temporary view records as
select n,
       at,
       n > :records / 5 as is_whole,
       encode(int8send(((date_part('epoch', at) * 1000)::bigint << 16) | 28672 | (n & 4095))
              || int8send(hashint4extended(n, 0)), 'hex')::uuid as id
from (
  select n,
         timestamptz ':now' - interval '1 day'
           * case when n <= :records / 5 then 35 - 20 * (n / :records::float8)
                  when n <= 9 * (:records / 10) then 35 - 30 * (n / :records::float8)
                  else 60 - 60 * (n / :records::float8) end as at
  from (select generate_series(1, :records) as n) as numbers
) as times;

-- Sorting once is far faster than inserting into an index, so a table's indexes rest until they are built again.
create procedure pg_temp.rest_indexes(of_table regclass) language sql as
  'update pg_index set indisready = false, indisvalid = false where indrelid = of_table';

-- part
call pg_temp.rest_indexes('onceward.commands');

insert into onceward.commands (id, created_at, fingerprint_version, tenant, subject, type, key, fingerprint, request)
select id, at, 1, 'bench', 'shopper', 'create-order',
       encode(int8send(hashint4extended(n, 1)) || int8send(hashint4extended(n, 2)), 'hex')::uuid::text,
       sha256('any request'),
       case when is_whole then
         '{"customerId":"c-42","items":[{"sku":"A1","quantity":2},{"sku":"B7","quantity":1}]}'::bytea
       end
from records;

-- Random keys leave an index's pages about this full.
alter index onceward.commands_key_tenant_subject_type_key set (fillfactor = 70);
reindex table onceward.commands;
alter index onceward.commands_key_tenant_subject_type_key reset (fillfactor);
vacuum (freeze, analyze) onceward.commands;

-- part
call pg_temp.rest_indexes('onceward.outcomes');

insert into onceward.outcomes (id, completed_at, attempts, state, body)
select id, at, 1, 'succeeded',
       case when is_whole then
         '{"orderId":"019b7f0e-5a3c-7d21-8f64-2c9e0b7a41d5","customerId":"c-42","items":[{"sku":"A1","quantity":2},'::bytea
         || '{"sku":"B7","quantity":1}],"createdAt":"2027-01-01T08:00:00.123456Z"}'::bytea
       end
from records;

reindex table onceward.outcomes;
vacuum (freeze, analyze) onceward.outcomes;
