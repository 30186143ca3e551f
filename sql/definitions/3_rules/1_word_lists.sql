create or replace view internal.word_lists as
select case sign(polarity) when 1 then 'positive' when -1 then 'negative' else 'neutral' end as list, word
from opinion_words
union
select 'negations', word
from negation_words
union
select case kind when 'form' then 'forms' when 'pattern' then 'patterns' else 'comparatives' end, word
from comparative_words;
