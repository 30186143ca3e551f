-- The spellings to look for. The model has learnt the library's words, so with it only those such as "loud" are needed,
-- whose polarity depends on the feature.
from internal.spellings
where if(source = 'library', $by_words or polarity <> 0, domain in (select domain from unmatched_texts))
