-- What release 0.1.0 stored at migration 3, with a command in every state. Never edit a row: add one.
insert into customers (id, tenant, name, national_id) values ('00000000-0000-4000-8000-000000000001', 'acme', 'Ada', '1');

create temporary table released (n, key, type) as values
  (1, 'succeeded', 'create-order'), (2, 'rejected', 'create-order'), (3, 'purged', 'create-order'),
  (4, 'queued', 'create-order'), (5, 'backing-off', 'create-order'), (6, 'parked', 'create-order'),
  (7, 'calling', 'start-quote'), (8, 'in-doubt', 'start-quote'), (9, 'answered', 'start-quote'),
  (10, 'never-left', 'start-quote');

insert into onceward.commands (id, fingerprint_version, tenant, subject, type, key, fingerprint, request)
select ('01a2d000-0000-7000-8000-' || lpad(n::text, 12, '0'))::uuid, 1, 'acme', 'alice', type, key,
       sha256(convert_to(form, 'UTF8')), case when key <> 'purged' then convert_to(request, 'UTF8') end
from released join (values
  ('create-order',
   '{"items": [{"sku": "A1", "quantity": 2.0}], "customerId": "c-42"}',
   '{"customerId":"c-42","items":[{"quantity":2e0,"sku":"A1"}]}'),
  ('start-quote',
   '{"customerId":"00000000-0000-4000-8000-000000000001","branch":"casco"}',
   '{"branch":"casco","customerId":"00000000-0000-4000-8000-000000000001"}')
) as body (type, request, form) using (type);

insert into onceward.outcomes (id, attempts, state, body)
select id, 1, state, convert_to(body, 'UTF8')
from onceward.commands join (values
  ('succeeded', 'succeeded', '{"as": "it was stored"}'),
  ('rejected', 'rejected', '{"status":422,"code":"cancelled"}'),
  ('purged', 'succeeded', null)
) as outcome (key, state, body) using (key);

-- The relay leaves the queued one alone for an hour, so only its message can run it.
insert into onceward.unfinished
  (id, tenant, subject, type, request_bytes, state, attempts, run_at, publish_at, in_flight, last_error,
   prepared, lease, in_doubt_since, call_ends_at, decided_by, decision_state, decision_body)
select id, tenant, subject, type, length(request), state, attempts,
       case when due is not null then now() end, now() + due::interval, key = 'queued', error,
       type = 'start-quote', case when key = 'calling' then gen_random_uuid() end, called, called,
       case when answer is not null then 'provider' end, case when answer is not null then 'succeeded' end,
       convert_to(answer, 'UTF8')
from onceward.commands join (values
  ('queued', 'pending', 0, '1 hour', null, null, null),
  ('backing-off', 'pending', 3, '0', 'java.lang.IllegalStateException', null, null),
  ('parked', 'parked', 10, null, 'java.lang.IllegalStateException', null, null),
  ('calling', 'calling', 0, '0', null, now(), null),
  ('in-doubt', 'awaiting_verification', 0, null, 'No answer within PT10S', now(), null),
  ('answered', 'pending', 0, '0', null, now(), '{"quoteNumber":"Q-9","premium":900}'),
  ('never-left', 'pending', 0, '0', 'Connection refused', null, null)
) as progress (key, state, attempts, due, error, called, answer) using (key);

insert into onceward.evidence (command_id, lease, contradicts, state, code, transaction_id)
select id, gen_random_uuid(), false, 'succeeded', '201', 'Q-9' from onceward.commands where key = 'answered';

insert into onceward.external_types values ('start-quote');
