-- No constraint, so that only the claim can prevent a double.
create table effects (command_id uuid not null, transaction_id bigint not null default txid_current());

-- A sequence does not roll back, so it can make something happen once.
create sequence halts;
create table locks (id int primary key);
insert into locks values (0), (1);
