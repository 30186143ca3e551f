commit;
begin;
