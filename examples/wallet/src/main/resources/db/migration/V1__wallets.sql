create table wallets (tenant text, id uuid, cents bigint not null check (cents >= 0), primary key (tenant, id));
