-- Digests of source code give way to a revision number. A warehouse with no refreshed state awaited a refresh.
insert into internal.settings
select 'revision' as name, '1' as value
where exists (from internal.settings where name = 'refreshed_state' and value = 'null');

delete from internal.settings where name in ('refreshed_state', 'labelled_by', 'texts_scored_by');
