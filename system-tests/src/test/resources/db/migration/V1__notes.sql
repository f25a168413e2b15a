create table note (id uuid primary key, text text not null check (text <> 'fails at flush'));
