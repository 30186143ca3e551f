-- The sentences of up to $texts reviews: of each category if $apart, or else of all of them together.
create or replace temp table sampled_sentences as
with wanted as (
    select unnest($categories) as category, generate_subscripts($categories, 1) as category_no
),

sampled_texts as (
    select if($apart, category_no, 1) as part, min(category) as category, text_no
    from internal.counted_reviews
    join products using (product_id)
    join wanted using (category)
    join internal.texts using (text_no)
    join internal.labelled_texts using (text_no)
    where is_english
    group by part, text_no, text_hash
    qualify row_number() over (partition by part order by text_hash) <= $texts
)

-- In order, so that one part can be read without the rest.
select part, category, text_no, sentence_no, text, words, starts, labels
from internal.sentences
join sampled_texts using (text_no)
order by part;

create or replace temp table brand_names as
select distinct unnest(words_of(brand)) as word from (select distinct brand from products);

create or replace temp view words_in_sample as
with numbered_words as (
    select *, unnest(range(1, len(words) + 1)) as word_no from sampled_sentences
),

windows as (
    select
        * exclude (words, labels),
        words[word_no] as word,
        coalesce(words[greatest(word_no - 2, 0)], '') as second_previous_word,
        coalesce(words[word_no - 1], '') as previous_word,
        coalesce(words[word_no + 1], '') as next_word,
        coalesce(words[word_no + 2], '') as second_next_word,
        internal.target_of(labels[word_no]) as target,
        internal.target_of(labels[word_no + 1]) as next_target
    from numbered_words
)

-- `aim` is the chance, in percent, that an opinion is about the word. The rules give none, so common frames stand in.
select
    * exclude (target, next_target, text, starts),
    coalesce(target, internal.framed_aim(second_previous_word, previous_word, next_word)) as aim,
    coalesce(next_target, internal.framed_aim(previous_word, word, second_next_word)) as next_aim,
    case when aim >= 20 and word_no > 1 then text[starts[word_no] + 1:starts[word_no] + 2] end as as_typed
from windows;
