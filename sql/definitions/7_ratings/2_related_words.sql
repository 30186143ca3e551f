-- Where a feature's core, rare and expanded words stand.
create or replace view internal.feature_anchors as
with expanded as (
    select domain, feature, phrase as word from feature_vocabulary where kind = 'expanded'
),

placed_words as (
    select text_no, sentence_no, unnest(words) as word, generate_subscripts(words, 1) as word_no
    from internal.sentences
)

select domain, feature, text_no, sentence_no, first_word, last_word
from internal.feature_mentions
where feature <> 'overall'
union all
select domain, feature, text_no, sentence_no, word_no::integer, word_no::integer
from placed_words
join expanded using (word)
semi join internal.matched_texts using (domain, text_no);

-- Punctuation says nothing, but a currency or percent sign does. The first test only spares most words the second.
create or replace macro internal.is_meaningful(word) as
    case when word between 'a' and 'zz' then true else regexp_matches(word, '[\pL\pN\p{Sc}%]') end;

-- Each row of a named relation of phrases (text_no, sentence_no, first_word, last_word), once for each `word` of the
-- phrase, of its heads and of its dependents. Without a parse, the two words on either side stand in.
create or replace macro internal.tied_words(phrase_relation) as table
with placed as (
    select phrases.*, words, generate_subscripts(words, 1) as word_no, internal.head_of(unnest(labels)) as reach
    from internal.sentences
    join query_table(phrase_relation) as phrases using (text_no, sentence_no)
),

tied as (
    select * exclude (word_no, reach), unnest([word_no, word_no + reach]) as tied_no
    from placed
    where word_no between first_word and last_word
        or word_no + reach between first_word and last_word
        or (reach is null and word_no between first_word - 2 and last_word + 2)
)

select * exclude (words, tied_no), words[tied_no] as word from tied where internal.is_meaningful(words[tied_no]);
