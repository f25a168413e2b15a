-- Compressing a large body costs a third of all the database's work on its order, and the body is kept only for days.
-- Rows that are already compressed stay as they are.
alter table onceward.commands alter request set storage external;
alter table onceward.outcomes alter body set storage external;
