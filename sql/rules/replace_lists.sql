-- `new_lists` has list and built_in_digest; `new_words` has list and word.
create or replace temp table kept_words as
select list, word from internal.word_lists anti join new_lists using (list)
union
select list, word from new_words;

delete from opinion_words;
insert into opinion_words
select word, case list when 'positive' then 1 when 'negative' then -1 else 0 end
from kept_words
where list in ('positive', 'negative', 'neutral')
order by word, list;

delete from negation_words;
insert into negation_words
select word
from kept_words
where list = 'negations'
order by word;

delete from comparative_words;
insert into comparative_words
select word, case list when 'forms' then 'form' when 'patterns' then 'pattern' else 'keyword' end
from kept_words
where list in ('comparatives', 'forms', 'patterns')
order by word, list;

delete from internal.word_list_sources where list in (select list from new_lists);
insert into internal.word_list_sources
select list, built_in_digest from new_lists;

drop table kept_words;
