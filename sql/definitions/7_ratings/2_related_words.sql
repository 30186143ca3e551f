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

-- The words of a phrase, with their heads and their dependents. Without a parse, the two words on either side stand in.
create or replace macro internal.tied_words(words, labels, first_word, last_word) as
    case
        when labels is null then words[greatest(first_word - 2, 1):last_word + 2]
        else list_select(
            words,
            list_filter(
                range(1, len(labels) + 1),
                lambda word_no: word_no + internal.head_of(labels[word_no]) between first_word and last_word
            )
            || range(first_word, last_word + 1)
            || list_transform(range(first_word, last_word + 1), lambda word_no: word_no + internal.head_of(labels[word_no]))
        )
    end;

-- Punctuation says nothing, but a currency or percent sign does. The first test only spares most words the second.
create or replace macro internal.is_meaningful(word) as
    case when word between 'a' and 'zz' then true else regexp_matches(word, '[\pL\pN\p{Sc}%]') end;
